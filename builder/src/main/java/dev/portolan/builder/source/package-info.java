/** What a source is, and what it tells a build. Each kind of source has a package of its own below this one. */
@NullMarked
package dev.portolan.builder.source;

import org.jspecify.annotations.NullMarked;
