/** How a sitemap is to be written, where its files go, and what was written. */
@NullMarked
package dev.portolan.protocol.write;

import org.jspecify.annotations.NullMarked;
