/** Turns sorted entries into the bytes of sitemap files, wherever they are to be kept. */
@NullMarked
package dev.portolan.protocol.encode;

import org.jspecify.annotations.NullMarked;
