/** Carries what was true from one build to the next: dates, frequencies, and the sitemap being replaced. */
@NullMarked
package dev.portolan.builder.history;

import org.jspecify.annotations.NullMarked;
