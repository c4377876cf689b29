/** Compares two sitemaps by what they say, whatever their format, order or split. */
@NullMarked
package dev.portolan.protocol.diff;

import org.jspecify.annotations.NullMarked;
