/** Runs contenders in turn, checks their results, and prints the figures. */
@NullMarked
package dev.portolan.benchmarks.race;

import org.jspecify.annotations.NullMarked;
