package dev.portolan.builder.state;

import dev.portolan.builder.rules.SkipReason;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A build in numbers.
 *
 * @param listed URLs in the sitemap
 * @param skipped URLs left out, by reason, the most frequent first
 * @param added URLs that the previous sitemap did not list
 * @param changed URLs whose lastmod moved
 * @param removed URLs that only the previous sitemap listed
 * @param faded those of the removed URLs whose visits have stopped
 */
public record Counts(long listed, Map<SkipReason, Long> skipped, long added, long changed, long removed, long faded) {
    public Counts {
        Map<SkipReason, Long> ordered = new LinkedHashMap<>();
        skipped.entrySet().stream()
                .sorted(Map.Entry.<SkipReason, Long>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .forEach(count -> ordered.put(count.getKey(), count.getValue()));
        skipped = Collections.unmodifiableMap(ordered);
    }

    public long skippedTotal() {
        return skipped.values().stream().mapToLong(Long::longValue).sum();
    }
}
