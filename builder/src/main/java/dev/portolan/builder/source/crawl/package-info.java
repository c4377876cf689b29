/** Follows links through a site, whether it is on the web or in a folder, and judges each page. */
@NullMarked
package dev.portolan.builder.source.crawl;

import org.jspecify.annotations.NullMarked;
