/** Checks that a sitemap is public, and then tells the engines. */
@NullMarked
package dev.portolan.search.submit;

import org.jspecify.annotations.NullMarked;
