/** Serves a web application's sitemap, generated on request. Start at {@link dev.portolan.servlet.SitemapFilter}. */
@NullMarked
package dev.portolan.servlet;

import org.jspecify.annotations.NullMarked;
