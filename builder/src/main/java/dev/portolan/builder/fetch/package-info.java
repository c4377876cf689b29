/** Polite HTTP: pacing, retries, limits, credentials and robots.txt. */
@NullMarked
package dev.portolan.builder.fetch;

import org.jspecify.annotations.NullMarked;
