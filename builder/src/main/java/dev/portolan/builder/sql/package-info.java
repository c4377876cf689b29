/** Reads pages from a database query. */
@NullMarked
package dev.portolan.builder.sql;

import org.jspecify.annotations.NullMarked;
