package dev.portolan.search.google;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rows.Json;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.queries.Facet;
import dev.portolan.search.queries.Figures;
import dev.portolan.search.queries.Period;
import dev.portolan.search.queries.QueryHistory;
import dev.portolan.search.queries.QueryWriter;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** Fetches a site's searches by day, a month at a time, so that a fetch which breaks off keeps the months before. */
final class SearchAnalytics {
    private static final int ROWS_PER_REQUEST = 25_000;
    private static final int MAX_ROWS_PER_DAY = 50_000;
    private static final int DAYS_AT_A_TIME = 31;

    private final GoogleApi api;
    private final Property property;
    private final Url site;
    private final LocalDate today;

    /** Google keeps 16 months. For an older day, an answer without rows does not mean that there were none. */
    private final Period kept;

    SearchAnalytics(GoogleApi api, Property property, Url site, LocalDate today) {
        this.api = api;
        this.property = property;
        this.site = site;
        this.today = today;
        this.kept = new Period(today.minusMonths(16).plusDays(2), today);
    }

    long fetch(SiteState state, @Nullable Period asked, Listener listener) throws IOException {
        List<Period> spans = spans(
                asked == null
                        ? due(QueryHistory.of(state).only(Engine.GOOGLE))
                        : asked.dates().takeWhile(day -> !day.isAfter(today)).toList());
        long rows = 0;
        for (int i = 0; i < spans.size(); i++) {
            listener.progress("Fetching Google's searches", i, spans.size());
            Period span = spans.get(i);
            rows += QueryWriter.replace(state, Engine.GOOGLE, writer -> {
                for (Facet facet : Facet.values()) {
                    span.dates().filter(kept::contains).forEach(day -> writer.clear(facet, Period.of(day)));
                    fetch(facet, span, writer);
                }
            });
        }
        return rows;
    }

    /** The days never fetched, and those from a month before the newest figures, as data comes late and is corrected. */
    private List<LocalDate> due(QueryHistory history) {
        NavigableMap<LocalDate, Boolean> fetched = history.daysFetched();
        LocalDate newest = fetched.descendingMap().entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(kept.first());
        return kept.dates()
                .filter(day -> !fetched.containsKey(day) || day.isAfter(newest.minusDays(DAYS_AT_A_TIME)))
                .toList();
    }

    /** Joins days into runs. Those that Google no longer keeps make one, however long. */
    private List<Period> spans(List<LocalDate> days) {
        List<Period> spans = new ArrayList<>();
        for (LocalDate day : days) {
            Period last = spans.isEmpty() ? null : spans.get(spans.size() - 1);
            if (last != null
                    && last.last().plusDays(1).equals(day)
                    && (last.days() < DAYS_AT_A_TIME || !kept.contains(day))) {
                spans.set(spans.size() - 1, new Period(last.first(), day));
            } else {
                spans.add(Period.of(day));
            }
        }
        return spans;
    }

    private void fetch(Facet facet, Period span, QueryWriter writer) throws IOException {
        Map<String, Object> request = new LinkedHashMap<>();
        request.put("startDate", span.first());
        request.put("endDate", span.last());
        request.put(
                "dimensions",
                switch (facet) {
                    case SITE -> List.of("date");
                    case QUERY -> List.of("date", "query");
                    case PAGE -> List.of("date", "page");
                });
        request.put("rowLimit", ROWS_PER_REQUEST);
        if (!property.isExactly(site)) {
            request.put(
                    "dimensionFilterGroups",
                    List.of(Map.of(
                            "groupType",
                            "and",
                            "filters",
                            List.of(Map.of("dimension", "page", "operator", "contains", "expression", site)))));
        }
        for (long start = 0; start <= span.days() * MAX_ROWS_PER_DAY + ROWS_PER_REQUEST; ) {
            request.put("startRow", start);
            List<Json> rows = api.post(property.path() + "/searchAnalytics/query", request, property.name())
                    .get("rows")
                    .items();
            if (rows.isEmpty()) {
                return;
            }
            rows.forEach(row -> store(row, facet, span, writer));
            start += rows.size();
        }
        throw Failure.unavailable("Search Console sent more rows than it keeps for " + span + "; check the endpoint");
    }

    private static void store(Json row, Facet facet, Period span, QueryWriter writer) {
        List<Json> keys = row.get("keys").items();
        LocalDate day = W3cDate.tryParse(
                        keys.size() == (facet == Facet.SITE ? 1 : 2)
                                ? keys.get(0).text()
                                : "")
                .orElseThrow(() -> Failure.unavailable(
                        "Search Console sent a row without the keys that were asked for; check the endpoint"))
                .toLocalDate();
        if (span.contains(day)) {
            writer.add(
                    facet,
                    Period.of(day),
                    facet == Facet.SITE ? "" : keys.get(1).text(),
                    new Figures(
                            row.get("impressions").count(),
                            row.get("clicks").count(),
                            row.get("position").number()));
        }
    }
}
