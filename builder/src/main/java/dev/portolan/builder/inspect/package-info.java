/** Opens sitemaps that users name, here or on the web, and looks at the pages they list. Start at {@link Inspector}. */
@NullMarked
package dev.portolan.builder.inspect;

import org.jspecify.annotations.NullMarked;
