/** Reads web servers' access logs into a site's counts of visits and bot hits. */
@NullMarked
package dev.portolan.builder.source.logs;

import org.jspecify.annotations.NullMarked;
