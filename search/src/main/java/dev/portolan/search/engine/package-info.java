/** What all search engines' clients share: names, endpoints, and a retrying HTTP client. */
@NullMarked
package dev.portolan.search.engine;

import org.jspecify.annotations.NullMarked;
