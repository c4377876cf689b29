/** The last build's addresses and pages, and the links between them. */
@NullMarked
package dev.portolan.report.site;

import org.jspecify.annotations.NullMarked;
