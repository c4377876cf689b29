/** Reads the tables that Search Console exports. */
@NullMarked
package dev.portolan.search.export;

import org.jspecify.annotations.NullMarked;
