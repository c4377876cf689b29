/** How a job ends when it cannot be done. */
@NullMarked
package dev.portolan.builder.failure;

import org.jspecify.annotations.NullMarked;
