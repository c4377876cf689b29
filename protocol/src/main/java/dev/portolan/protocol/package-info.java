/** The sitemap protocol. {@link dev.portolan.protocol.Sitemaps} has the common jobs as one call each. */
@NullMarked
package dev.portolan.protocol;

import org.jspecify.annotations.NullMarked;
