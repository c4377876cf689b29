/** Reads lists of pages: text, CSV, spreadsheets, JSON, sitemaps and feeds. */
@NullMarked
package dev.portolan.builder.list;

import org.jspecify.annotations.NullMarked;
