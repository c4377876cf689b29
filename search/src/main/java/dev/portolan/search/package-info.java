/** Tells search engines of a sitemap, and hears back. */
@NullMarked
package dev.portolan.search;

import org.jspecify.annotations.NullMarked;
