/** Merges what all sources say into one verdict for each address, and judges whether the whole is fit to publish. */
@NullMarked
package dev.portolan.builder.decide;

import org.jspecify.annotations.NullMarked;
