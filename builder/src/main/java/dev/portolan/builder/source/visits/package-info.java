/** Counts the requests that a site gets, from whatever origin, and lists the pages that people visit. */
@NullMarked
package dev.portolan.builder.source.visits;

import org.jspecify.annotations.NullMarked;
