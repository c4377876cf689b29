/** Escapes in paths and queries. */
@NullMarked
package dev.portolan.protocol.url.percent;

import org.jspecify.annotations.NullMarked;
