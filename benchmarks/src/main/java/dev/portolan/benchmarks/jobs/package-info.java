/** The workloads, each with its peers and its goal. */
@NullMarked
package dev.portolan.benchmarks.jobs;

import org.jspecify.annotations.NullMarked;
