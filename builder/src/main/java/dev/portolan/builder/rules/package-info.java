/** Decides whether an address belongs in the sitemap. All is pure: facts in, a verdict out. */
@NullMarked
package dev.portolan.builder.rules;

import org.jspecify.annotations.NullMarked;
