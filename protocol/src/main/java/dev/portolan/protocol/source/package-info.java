/** Where a sitemap is read from: a file, a stream, or any storage of the caller's. */
@NullMarked
package dev.portolan.protocol.source;

import org.jspecify.annotations.NullMarked;
