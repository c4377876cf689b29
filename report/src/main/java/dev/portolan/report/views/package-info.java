/** Lays out what was found as the report's views. */
@NullMarked
package dev.portolan.report.views;

import org.jspecify.annotations.NullMarked;
