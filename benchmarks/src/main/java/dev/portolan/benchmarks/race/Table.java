package dev.portolan.benchmarks.race;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints the figures as the rows of a Markdown table, each as soon as it is known. */
public final class Table {
    private boolean started;

    void printRace(String job, List<Timing> ours, String peer, List<Timing> theirs, double goal) {
        // Each round's two runs are neighbours in time, so their ratio is steadier than either time.
        double[] ratios = IntStream.range(0, ours.size())
                .mapToDouble(
                        round -> theirs.get(round).seconds() / ours.get(round).seconds())
                .toArray();
        print(
                job,
                cost(ours),
                peer + ": " + cost(theirs),
                spread("%.2f", ratios),
                format("%.0f", goal),
                median(ratios) >= goal);
    }

    void printAlone(String job, List<Timing> ours, double goalSeconds) {
        double[] seconds = ours.stream().mapToDouble(Timing::seconds).toArray();
        print(
                job,
                cost(ours),
                "",
                spread("%.2f", seconds) + " s",
                Double.isFinite(goalSeconds) ? format("%.1f s", goalSeconds) : "",
                median(seconds) <= goalSeconds);
    }

    /** Prints a job that is measured by how much it does in a second. */
    public void printRate(String job, double[] rates, String unit, double goal) {
        print(job, "", "", spread("%,.0f", rates) + " " + unit, format("%,.0f", goal), median(rates) >= goal);
    }

    /** Prints a job that had only to finish within a heap. */
    public void printWithin(String job, Timing timing, int heapMegabytes) {
        print(job, cost(List.of(timing)), "", "finished", heapMegabytes + " MB heap", true);
    }

    /** Prints a job's runs on inputs that grow tenfold, and the factor by which the last took longer. */
    public void printGrowth(String job, List<Timing> timings, double goal) {
        double factor = timings.get(timings.size() - 1).seconds()
                / timings.get(timings.size() - 2).seconds();
        String times =
                timings.stream().map(timing -> format("%.2f", timing.seconds())).collect(Collectors.joining(", "));
        print(
                job,
                times + " s, " + peak(timings) + " MB",
                "",
                format("%.1f times", factor),
                format("%.0f", goal),
                factor <= goal);
    }

    private void print(String job, String ours, String peer, String result, String goal, boolean met) {
        if (!started) {
            System.out.println("| Job | Portolan | Peer | Result (lowest to highest) | Goal |\n|---|---|---|---|---|");
            started = true;
        }
        System.out.println(
                "| " + String.join(" | ", job, ours, peer, result, goal + (met ? "" : ", **missed**")) + " |");
    }

    private static String cost(List<Timing> timings) {
        return format(
                        "%.2f s, ",
                        median(timings.stream().mapToDouble(Timing::seconds).toArray())) + peak(timings) + " MB";
    }

    private static long peak(List<Timing> timings) {
        return timings.stream().mapToLong(Timing::peakMegabytes).max().orElseThrow();
    }

    private static String spread(String pattern, double[] values) {
        DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
        return format(pattern, median(values)) + " (" + format(pattern, range.getMin()) + " to "
                + format(pattern, range.getMax()) + ")";
    }

    private static double median(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    private static String format(String pattern, double value) {
        return String.format(Locale.ROOT, pattern, value);
    }
}
