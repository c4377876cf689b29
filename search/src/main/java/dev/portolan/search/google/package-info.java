/** The Search Console API. */
@NullMarked
package dev.portolan.search.google;

import org.jspecify.annotations.NullMarked;
