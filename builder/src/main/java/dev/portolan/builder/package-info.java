/** Finds a site's pages and publishes their sitemap. Start at {@link dev.portolan.builder.SitemapBuilder}. */
@NullMarked
package dev.portolan.builder;

import org.jspecify.annotations.NullMarked;
