/** Writes a report as a page, as JSON, as CSV files and as a summary. */
@NullMarked
package dev.portolan.report.render;

import org.jspecify.annotations.NullMarked;
