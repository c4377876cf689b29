/** Says why an address is, or is not, in the sitemap. */
@NullMarked
package dev.portolan.builder.explain;

import org.jspecify.annotations.NullMarked;
