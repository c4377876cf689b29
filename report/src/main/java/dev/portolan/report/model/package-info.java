/** What a report holds, in the one form from which the page, the JSON and the CSV files are all made. */
@NullMarked
package dev.portolan.report.model;

import org.jspecify.annotations.NullMarked;
