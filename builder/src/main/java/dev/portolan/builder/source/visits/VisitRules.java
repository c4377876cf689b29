package dev.portolan.builder.source.visits;

import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.url.percent.PercentEncoding;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the user allows to be taken from visits.
 *
 * @param minVisitors how many distinct visitors a URL needs if no other source knows it
 * @param keptParameters the names of the query parameters that may be stored and listed
 */
public record VisitRules(int minVisitors, Set<String> keptParameters) {
    public static final int DEFAULT_MIN_VISITORS = 3;
    private static final int MAX_MIN_VISITORS = 1000;
    public static final VisitRules DEFAULTS = new VisitRules(DEFAULT_MIN_VISITORS, Set.of());

    public VisitRules {
        if (minVisitors < 1 || minVisitors > MAX_MIN_VISITORS) {
            throw Failure.badInput("--min-visitors must be from 1 to " + MAX_MIN_VISITORS);
        }
        keptParameters = keptParameters.stream()
                .map(name -> PercentEncoding.normalize(name.strip()).toLowerCase(Locale.ROOT))
                .collect(Collectors.toUnmodifiableSet());
    }
}
