/** The Bing Webmaster API. */
@NullMarked
package dev.portolan.search.bing;

import org.jspecify.annotations.NullMarked;
