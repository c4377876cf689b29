/** The page views that browsers report, and the updates that take them into a sitemap between builds. */
@NullMarked
package dev.portolan.builder.source.beacon;

import org.jspecify.annotations.NullMarked;
