/** What can be wrong with a sitemap, where, and how badly. */
@NullMarked
package dev.portolan.protocol.finding;

import org.jspecify.annotations.NullMarked;
