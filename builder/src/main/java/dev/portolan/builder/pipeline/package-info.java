/** Runs the steps of a build in their order. */
@NullMarked
package dev.portolan.builder.pipeline;

import org.jspecify.annotations.NullMarked;
