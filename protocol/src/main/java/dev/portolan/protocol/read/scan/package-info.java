/** The one pass over a file of any format, which reading and checking share. */
@NullMarked
package dev.portolan.protocol.read.scan;

import org.jspecify.annotations.NullMarked;
