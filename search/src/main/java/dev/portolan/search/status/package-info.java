/** What the engines say of a site's sitemaps. */
@NullMarked
package dev.portolan.search.status;

import org.jspecify.annotations.NullMarked;
