/**
 * Finds what holds a site's pages back, and says how to mend it.
 *
 * <p>A new rule is a constant of {@code Topic}, which holds its words, and a check: in {@code PageChecks} if one page shows
 * the fault, and in {@code Adviser.finish} if it takes the whole site. The page, JSON, CSV, {@code --fail-on} and the console
 * then have it.
 */
@NullMarked
package dev.portolan.report.advice;

import org.jspecify.annotations.NullMarked;
