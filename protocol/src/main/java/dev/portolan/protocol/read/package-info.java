/** Reads sitemaps of any format and from any tool, in constant memory. Start at {@link SitemapReader}. */
@NullMarked
package dev.portolan.protocol.read;

import org.jspecify.annotations.NullMarked;
