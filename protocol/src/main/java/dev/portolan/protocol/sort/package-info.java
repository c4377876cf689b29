/** Sorting by URL in bounded memory, and the compact byte form that records take meanwhile. */
@NullMarked
package dev.portolan.protocol.sort;

import org.jspecify.annotations.NullMarked;
