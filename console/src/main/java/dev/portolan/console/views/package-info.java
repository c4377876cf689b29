/** Views that are worked out once and stored, so that pages need only read them. */
@NullMarked
package dev.portolan.console.views;

import org.jspecify.annotations.NullMarked;
