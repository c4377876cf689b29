/**
 * Lays out what was found as the report's views. A table that a view adds is shown by the page, the JSON, the CSV files
 * and the console alike; a new view is listed in {@code Survey.toReport}, and in the console's {@code Menu}.
 */
@NullMarked
package dev.portolan.report.views;

import org.jspecify.annotations.NullMarked;
