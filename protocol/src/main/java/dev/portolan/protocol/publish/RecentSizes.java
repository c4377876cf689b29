package dev.portolan.protocol.publish;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The most URLs that the sitemap had in each of the last hours in which it was written. Counting hours, and not
 * writes, keeps a burst of them from draining the sitemap step by step.
 *
 * @param byHour the sizes, by the start of their hour
 */
public record RecentSizes(Map<Instant, Long> byHour) {
    /** Objects to no size. */
    public static final RecentSizes NONE = new RecentSizes(Map.of());

    private static final int HOURS_COMPARED = 7;

    /** Says why a sitemap of so many URLs should not be published, if so, in words that follow its name. */
    public Optional<String> objectionTo(long size) {
        long largest = byHour.values().stream().reduce(0L, Math::max);
        return Shrinkage.isTooMuch(largest - size, largest)
                ? Optional.of("would shrink from " + largest + " URLs to " + size + ", by over "
                        + Shrinkage.MAX_LOSS_PERCENT + "%")
                : Optional.empty();
    }

    /** Adds a sitemap that is published now. */
    public RecentSizes with(long size, Instant now) {
        TreeMap<Instant, Long> next = new TreeMap<>(byHour);
        next.merge(now.truncatedTo(ChronoUnit.HOURS), size, Math::max);
        if (next.size() > HOURS_COMPARED) {
            next.pollFirstEntry();
        }
        return new RecentSizes(next);
    }
}
