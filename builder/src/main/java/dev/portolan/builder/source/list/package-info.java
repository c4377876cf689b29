/** Reads lists of pages: text, CSV, spreadsheets, JSON, sitemaps and feeds. */
@NullMarked
package dev.portolan.builder.source.list;

import org.jspecify.annotations.NullMarked;
