package dev.portolan.servlet;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.TreeMap;

/**
 * The most URLs that the sitemap had in each of the last hours in which it was generated. Counting hours, and not
 * generations, keeps a burst of invalidations from draining the sitemap step by step.
 */
record RecentSizes(Map<Instant, Long> byHour) {
    static final RecentSizes NONE = new RecentSizes(Map.of());

    private static final int HOURS_COMPARED = 7;

    long largest() {
        return byHour.values().stream().reduce(0L, Math::max);
    }

    RecentSizes with(long size, Instant now) {
        TreeMap<Instant, Long> next = new TreeMap<>(byHour);
        next.merge(now.truncatedTo(ChronoUnit.HOURS), size, Math::max);
        if (next.size() > HOURS_COMPARED) {
            next.pollFirstEntry();
        }
        return new RecentSizes(next);
    }
}
