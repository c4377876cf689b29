package dev.portolan.cli.search;

import dev.portolan.search.engine.Engine;
import dev.portolan.search.queries.Facet;
import dev.portolan.search.queries.Figures;
import dev.portolan.search.queries.Period;
import dev.portolan.search.queries.QueryHistory;
import dev.portolan.search.queries.QueryHistory.Order;
import dev.portolan.search.queries.QueryHistory.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tables that {@code portolan queries} prints. */
final class QueryTables {
    private record Table(String key, String title, Facet facet, Order order) {}

    private static final List<Table> TABLES = List.of(
            new Table("mostSearched", "Most searched queries", Facet.QUERY, Order.IMPRESSIONS),
            new Table("mostClicked", "Most clicked queries", Facet.QUERY, Order.CLICKS),
            new Table("mostShownPages", "Most shown pages", Facet.PAGE, Order.IMPRESSIONS),
            new Table("mostClickedPages", "Most clicked pages", Facet.PAGE, Order.CLICKS));

    private final QueryHistory history;
    private final @Nullable Period period;
    private final int limit;

    QueryTables(QueryHistory history, @Nullable Period period, int limit) {
        this.history = history;
        this.period = period;
        this.limit = limit;
    }

    private List<Row> rows(Table table) {
        return period == null ? List.of() : history.top(table.facet(), period, table.order(), limit);
    }

    private Optional<Row> total() {
        return Optional.ofNullable(period).flatMap(history::total);
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        total().ifPresent(total -> lines.addAll(section("The whole site", List.of(total))));
        TABLES.forEach(table -> lines.addAll(section(table.title(), rows(table))));
        if (lines.isEmpty()) {
            return List.of(
                    history.held()
                            .map(held -> "No searches are held for " + period + ". The history runs from " + held
                                    + "; an imported table shows only in a period that holds it whole.")
                            .orElse(
                                    "No searches are held yet. Fetch them with --google KEYFILE or --bing, or --import an export of Search Console."));
        }
        lines.add(
                0, history.engines().stream().map(Engine::title).collect(Collectors.joining(" and ")) + ", " + period);
        return lines;
    }

    private static List<String> section(String title, List<Row> rows) {
        List<String> lines = new ArrayList<>();
        if (!rows.isEmpty()) {
            lines.addAll(List.of("", title, line("Impressions", "Clicks", "Click rate", "Position", "")));
        }
        for (Row row : rows) {
            Figures figures = row.figures();
            lines.add(line(
                    figures.impressions(),
                    figures.clicks(),
                    String.format(Locale.ROOT, "%.1f%%", figures.clickRate() * 100),
                    figures.position() > 0 ? String.format(Locale.ROOT, "%.1f", figures.position()) : "-",
                    row.name().replaceAll("\\s", " ")));
        }
        return lines;
    }

    private static String line(Object impressions, Object clicks, String rate, String position, String name) {
        return String.format(Locale.ROOT, "  %11s %9s %11s %9s  %s", impressions, clicks, rate, position, name)
                .stripTrailing();
    }

    Map<String, @Nullable Object> toJson() {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("from", period == null ? null : period.first());
        json.put("to", period == null ? null : period.last());
        json.put("engines", history.engines().stream().map(Engine::code).toList());
        json.put("total", total().map(row -> toJson(Facet.SITE, row)).orElse(null));
        TABLES.forEach(table -> json.put(
                table.key(),
                rows(table).stream().map(row -> toJson(table.facet(), row)).toList()));
        return json;
    }

    private static Map<String, @Nullable Object> toJson(Facet facet, Row row) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        if (facet != Facet.SITE) {
            json.put(facet == Facet.QUERY ? "query" : "page", row.name());
        }
        json.putAll(toJson(row.figures()));
        json.put("before", row.before() == null ? null : toJson(row.before()));
        return json;
    }

    private static Map<String, @Nullable Object> toJson(Figures figures) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("impressions", figures.impressions());
        json.put("clicks", figures.clicks());
        json.put("ctr", Math.round(figures.clickRate() * 1e6) / 1e6);
        json.put("position", figures.position() > 0 ? Math.round(figures.position() * 1e4) / 1e4 : null);
        return json;
    }
}
