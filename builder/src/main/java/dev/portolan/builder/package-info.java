/** Finds a site's pages and publishes their sitemap. */
@NullMarked
package dev.portolan.builder;

import org.jspecify.annotations.NullMarked;
