/** Turns scanned elements into entries, keeping what is usable and reporting the rest. */
@NullMarked
package dev.portolan.protocol.read.value;

import org.jspecify.annotations.NullMarked;
