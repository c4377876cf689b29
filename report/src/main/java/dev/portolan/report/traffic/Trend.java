package dev.portolan.report.traffic;

import dev.portolan.report.model.Rows;
import dev.portolan.search.queries.Facet;
import dev.portolan.search.queries.Figures;
import dev.portolan.search.queries.Period;
import dev.portolan.search.queries.QueryHistory;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How queries or pages did in some recent days, against as many days before those. */
public final class Trend {
    /** Between a period's halves, only so many of the most searched have a trend, as they are held in memory. */
    private static final int MAX_ROWS = 50_000;

    private final Period recent;

    /** Empty if each row of the period brings its own earlier figures. */
    private final Map<String, QueryHistory.Row> halves;

    /** Compares two sets of figures; null if they show nothing. */
    @FunctionalInterface
    public interface Measure {
        @Nullable
        Long of(Figures now, Figures before);
    }

    private Trend(Period recent, Map<String, QueryHistory.Row> halves) {
        this.recent = recent;
        this.halves = halves;
    }

    /** Compares the period with the one before, or if that is not held, its second half with its first. */
    static Optional<Trend> of(QueryHistory history, Facet facet, Period period, Rows<QueryHistory.Row> rows) {
        if (rows.all().limit(1).anyMatch(row -> row.before() != null)) {
            return Optional.of(new Trend(period, Map.of()));
        }
        // Whole weeks, where there are enough, keep weekends from passing for a trend.
        long days = period.days() >= 14 ? period.days() / 14 * 7 : period.days() / 2;
        if (days == 0) {
            return Optional.empty();
        }
        Period half = new Period(period.last().minusDays(days - 1), period.last());
        Map<String, QueryHistory.Row> halves =
                history.top(facet, half, QueryHistory.Order.IMPRESSIONS, MAX_ROWS).stream()
                        .filter(row -> row.before() != null)
                        .collect(Collectors.toMap(QueryHistory.Row::name, row -> row));
        return halves.isEmpty() ? Optional.empty() : Optional.of(new Trend(half, halves));
    }

    public Period recent() {
        return recent;
    }

    /** Returns how one of the period's rows has moved, or null if that is not known. */
    public @Nullable Long change(QueryHistory.Row row, Measure measure) {
        QueryHistory.Row compared = halves.getOrDefault(row.name(), row);
        Figures before = compared.before();
        return before == null ? null : measure.of(compared.figures(), before);
    }
}
