/** The one normal form of a web address, and which addresses a sitemap may list. */
@NullMarked
package dev.portolan.protocol.url;

import org.jspecify.annotations.NullMarked;
