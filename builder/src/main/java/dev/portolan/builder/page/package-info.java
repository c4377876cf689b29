/** What a page or a file says of itself, read once for crawl and folder alike. */
@NullMarked
package dev.portolan.builder.page;

import org.jspecify.annotations.NullMarked;
