package dev.portolan.search.queries;

import dev.portolan.builder.rows.JsonValues;
import dev.portolan.builder.state.Database;
import dev.portolan.builder.state.SiteState;
import dev.portolan.search.engine.Engine;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the searches that a site's state holds. Rows stream from the database, so memory does not grow with them.
 *
 * <pre>{@code
 * QueryHistory history = QueryHistory.of(state);
 * Period period = history.latest().orElseThrow();
 * List<QueryHistory.Row> mostSearched = history.top(Facet.QUERY, period, Order.IMPRESSIONS, 20);
 * }</pre>
 */
public final class QueryHistory {
    /** The length of {@link #latest}: thirteen weeks, as Bing counts by the week. */
    public static final int USUAL_DAYS = 91;

    /** What rows are ranked by, the highest first. */
    public enum Order {
        /** The most searched. */
        IMPRESSIONS("2 DESC, 3 DESC"),
        /** The most clicked. */
        CLICKS("3 DESC, 2 DESC");

        private final String columns;

        Order(String columns) {
            this.columns = columns;
        }
    }

    /**
     * A query or a page over a period.
     *
     * @param name the query, or the page's address in normal form
     * @param figures its figures in the period
     * @param before its figures in the period before, for a trend; null unless about as many days of that are held
     */
    public record Row(
            String name, Figures figures, @Nullable Figures before) {}

    /** The figures of one day. */
    public record Day(LocalDate day, Figures figures) {}

    private static final String RANKING = """
            SELECT name,
              sum(impressions * now), sum(clicks * now), sum(position_sum * now) / sum(ranked * now),
              sum(impressions * (1 - now)), sum(clicks * (1 - now)), sum(position_sum * (1 - now)) / sum(ranked * (1 - now))
            FROM (SELECT value AS id, 1 AS now FROM json_each(?) UNION ALL SELECT value, 0 FROM json_each(?))
            CROSS JOIN search_figures ON period = id
            GROUP BY name HAVING max(now) ORDER BY %s, name LIMIT ?
            """;

    private final Database database;
    private final List<Engine> engines;

    private QueryHistory(Database database, List<Engine> engines) {
        this.database = database;
        this.engines = engines;
    }

    /** Reads the sum of all engines. */
    public static QueryHistory of(SiteState state) {
        return new QueryHistory(
                state.database(),
                state.database()
                        .list(
                                "SELECT DISTINCT engine FROM search_periods ORDER BY engine DESC",
                                row -> Engine.ofCode(row.getString(1))));
    }

    /** Returns the same history, narrowed to one engine. */
    public QueryHistory only(Engine engine) {
        return new QueryHistory(database, engines.contains(engine) ? List.of(engine) : List.of());
    }

    /** Returns the engines of which something is held. */
    public List<Engine> engines() {
        return engines;
    }

    /** Returns the first and last day with figures; empty if there are none. */
    public Optional<Period> held() {
        return database.first(
                """
                SELECT min(first_day), max(last_day) FROM search_periods
                WHERE engine IN (SELECT value FROM json_each(?)) AND EXISTS (SELECT 1 FROM search_figures WHERE period = id)
                HAVING count(*) > 0
                """, row -> new Period(LocalDate.parse(row.getString(1)), LocalDate.parse(row.getString(2))), codes());
    }

    /** Returns the last {@link #USUAL_DAYS} days that are held, widened to take in the newest imported table whole. */
    public Optional<Period> latest() {
        return held().map(all -> {
            LocalDate first = all.last().minusDays(USUAL_DAYS - 1);
            LocalDate widened = database.first(
                            "SELECT first_day FROM search_periods WHERE first_day < last_day AND last_day >= ? AND engine IN (SELECT value FROM json_each(?)) ORDER BY last_day DESC, id DESC LIMIT 1",
                            row -> LocalDate.parse(row.getString(1)),
                            first.toString(),
                            codes())
                    .filter(first::isAfter)
                    .orElse(first);
            return new Period(widened.isBefore(all.first()) ? all.first() : widened, all.last());
        });
    }

    /** Returns the days whose queries were fetched one by one, and for each whether it had any. */
    public NavigableMap<LocalDate, Boolean> daysFetched() {
        NavigableMap<LocalDate, Boolean> days = new TreeMap<>();
        database.forEach(
                """
                SELECT first_day, EXISTS (SELECT 1 FROM search_figures WHERE period = id) FROM search_periods
                WHERE facet = 'QUERY' AND first_day = last_day AND engine IN (SELECT value FROM json_each(?))
                """,
                row -> Map.entry(LocalDate.parse(row.getString(1)), row.getBoolean(2)),
                day -> days.merge(day.getKey(), day.getValue(), Boolean::logicalOr),
                codes());
        return days;
    }

    private String codes() {
        return JsonValues.toText(engines.stream().map(Engine::code).toList());
    }

    /** Returns the first rows. An imported table counts only if the period holds it whole. */
    public List<Row> top(Facet facet, Period period, Order order, int most) {
        List<Row> rows = new ArrayList<>();
        rank(facet, period, order, most, rows::add);
        return rows;
    }

    /** Hands over every row in order. The consumer must not rank this history meanwhile. */
    public void forEach(Facet facet, Period period, Order order, Consumer<Row> consumer) {
        rank(facet, period, order, -1, consumer);
    }

    /** Returns the whole site's figures, which include the queries that engines withhold; empty if none are held. */
    public Optional<Row> total(Period period) {
        return top(Facet.SITE, period, Order.IMPRESSIONS, 1).stream().findFirst();
    }

    /** Returns the whole site's figures for each day that has some, oldest first. */
    public List<Day> days(Period period) {
        return days(Facet.SITE, "", period);
    }

    /** Returns one query's or page's figures for each day that has some. Bing gives a week's under one day. */
    public List<Day> days(Facet facet, String name, Period period) {
        return database.list(
                """
                SELECT first_day, sum(impressions), sum(clicks), sum(position_sum) / sum(ranked)
                FROM search_periods CROSS JOIN search_figures ON period = id AND name = ?
                WHERE facet = ? AND first_day = last_day AND first_day BETWEEN ? AND ?
                  AND engine IN (SELECT value FROM json_each(?))
                GROUP BY first_day ORDER BY first_day
                """,
                row -> new Day(LocalDate.parse(row.getString(1)), figuresAt(row, 2)),
                name,
                facet.name(),
                period.first().toString(),
                period.last().toString(),
                codes());
    }

    private void rank(Facet facet, Period period, Order order, int most, Consumer<Row> consumer) {
        List<Long> now = new ArrayList<>();
        List<Long> before = new ArrayList<>();
        boolean alike = true;
        for (Engine engine : engines) {
            Cover current = Cover.of(database, engine, facet, period);
            Cover earlier = Cover.of(database, engine, facet, period.before());
            now.addAll(current.ids());
            before.addAll(earlier.ids());
            alike &= current.isLike(earlier);
        }
        boolean trend = alike;
        database.forEach(
                RANKING.replace("%s", order.columns),
                row -> new Row(row.getString(1), figuresAt(row, 2), trend ? figuresAt(row, 5) : null),
                consumer,
                JsonValues.toText(now),
                JsonValues.toText(trend ? before : List.of()),
                most);
    }

    private static Figures figuresAt(ResultSet row, int column) throws SQLException {
        return new Figures(row.getLong(column), row.getLong(column + 1), row.getDouble(column + 2));
    }
}
