/** How much each page matters, by the links that lead to it. */
@NullMarked
package dev.portolan.builder.rank;

import org.jspecify.annotations.NullMarked;
