/** Reads pages from a database query. */
@NullMarked
package dev.portolan.builder.source.sql;

import org.jspecify.annotations.NullMarked;
