/** What the contenders work on: made from a seed, or served on loopback. */
@NullMarked
package dev.portolan.benchmarks.inputs;

import org.jspecify.annotations.NullMarked;
