package dev.portolan.benchmarks.race;

/**
 * One run.
 *
 * @param seconds from the start of the process to its end
 * @param peakMegabytes its largest resident size
 */
public record Timing(double seconds, long peakMegabytes) {}
