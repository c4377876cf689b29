/** Goes through an index and the sitemaps that it lists, several at once and yet in order. */
@NullMarked
package dev.portolan.protocol.read.walk;

import org.jspecify.annotations.NullMarked;
