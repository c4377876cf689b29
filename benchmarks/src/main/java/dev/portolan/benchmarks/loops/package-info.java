/** The inner loops, for JMH. */
@NullMarked
package dev.portolan.benchmarks.loops;

import org.jspecify.annotations.NullMarked;
