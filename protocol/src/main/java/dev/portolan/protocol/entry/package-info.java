/** What a sitemap says of one page. All types are immutable. */
@NullMarked
package dev.portolan.protocol.entry;

import org.jspecify.annotations.NullMarked;
