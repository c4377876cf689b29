/** Turns rows, from a file or a query, into claims on pages. */
@NullMarked
package dev.portolan.builder.source.table;

import org.jspecify.annotations.NullMarked;
