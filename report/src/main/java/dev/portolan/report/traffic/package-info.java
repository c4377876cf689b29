/** What the logs and the search engines tell of a site, set against its sitemap. */
@NullMarked
package dev.portolan.report.traffic;

import org.jspecify.annotations.NullMarked;
