/** Finds what holds a site's pages back, and says how to mend it. */
@NullMarked
package dev.portolan.report.advice;

import org.jspecify.annotations.NullMarked;
