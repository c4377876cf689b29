/** Where a sitemap goes, and the files that go with it. */
@NullMarked
package dev.portolan.builder.output;

import org.jspecify.annotations.NullMarked;
