/** Opens the files that users hand over, as bytes, text or lines. */
@NullMarked
package dev.portolan.builder.input;

import org.jspecify.annotations.NullMarked;
