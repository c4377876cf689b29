/** The site as a search engine sees it. */
@NullMarked
package dev.portolan.report;

import org.jspecify.annotations.NullMarked;
