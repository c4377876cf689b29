/** The smallest programs that use a Java library for one job, each run as a process of its own. */
@NullMarked
package dev.portolan.benchmarks.programs;

import org.jspecify.annotations.NullMarked;
