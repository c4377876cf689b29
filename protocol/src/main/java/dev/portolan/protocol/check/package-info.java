/** Checks sitemaps against the protocol, its schemas and search engines' rules. Start at {@link SitemapChecker}. */
@NullMarked
package dev.portolan.protocol.check;

import org.jspecify.annotations.NullMarked;
