/** The sitemap for people: {@code sitemap.html}, a table of contents. */
@NullMarked
package dev.portolan.builder.output.contents;

import org.jspecify.annotations.NullMarked;
