package dev.portolan.builder.history;

import java.util.stream.LongStream;

/** Finds the one moment that nearly all of a site's pages share, which is when it was deployed and not when they changed. */
public final class SharedTime {
    /** A deploy or a checkout takes a while. */
    private static final long WINDOW_SECONDS = 600;

    private static final double NEARLY_ALL = 0.8;

    private final LongStream.Builder times = LongStream.builder();
    private final int fewest;
    private long from = 1;
    private long to;
    private int others;

    /** Fewer pages than {@code fewest} may share a time by chance. */
    public SharedTime(int fewest) {
        this.fewest = fewest;
    }

    public void add(long epochSecond) {
        times.add(epochSecond);
    }

    /** Counts a page that has no time. */
    void addNone() {
        others++;
    }

    /** Looks at all the times that were added. */
    public void settle() {
        long[] sorted = times.build().sorted().toArray();
        int best = Math.max(fewest, (int) Math.ceil((sorted.length + others) * NEARLY_ALL)) - 1;
        for (int first = 0, last = 0; last < sorted.length; last++) {
            while (sorted[last] - sorted[first] > WINDOW_SECONDS) {
                first++;
            }
            if (last - first + 1 > best) {
                best = last - first + 1;
                from = sorted[first];
                to = sorted[last];
            }
        }
    }

    public boolean covers(long epochSecond) {
        return epochSecond >= from && epochSecond <= to;
    }
}
