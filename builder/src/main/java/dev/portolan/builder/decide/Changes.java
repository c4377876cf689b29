package dev.portolan.builder.decide;

import dev.portolan.builder.state.Verdict;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Examples of how a sitemap differs from the one before: the first {@link #MAX_EXAMPLES} of each kind.
 *
 * @param added addresses that are new
 * @param changed addresses whose lastmod moved
 * @param removed addresses that went, each with its reason
 */
public record Changes(List<String> added, List<String> changed, List<Verdict.Skipped> removed) {
    static final int MAX_EXAMPLES = 100;

    /** Returns the examples as the command line and the console give them. */
    public Map<String, Object> toJson() {
        List<Map<String, String>> gone = removed.stream()
                .<Map<String, String>>map(verdict -> new TreeMap<>(Map.of(
                        "url",
                        verdict.url(),
                        "reason",
                        verdict.skip().reason().code(),
                        "why",
                        verdict.skip().describe())))
                .toList();
        return new TreeMap<>(Map.of("added", added, "changed", changed, "removed", gone));
    }
}
