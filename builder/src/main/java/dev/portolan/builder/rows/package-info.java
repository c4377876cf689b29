/** JSON values, and entries as CSV cells and as JSON objects, in both directions and without loss. */
@NullMarked
package dev.portolan.builder.rows;

import org.jspecify.annotations.NullMarked;
