/** Finds a site's pages and publishes their sitemap. Start at {@link SitemapBuilder}. */
@NullMarked
package dev.portolan.builder;

import org.jspecify.annotations.NullMarked;
