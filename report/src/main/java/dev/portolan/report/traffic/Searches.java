package dev.portolan.report.traffic;

import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.model.Rows;
import dev.portolan.report.site.Site;
import dev.portolan.report.site.Spool;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.queries.Facet;
import dev.portolan.search.queries.Figures;
import dev.portolan.search.queries.Period;
import dev.portolan.search.queries.QueryHistory;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The latest period's searches, ranked.
 *
 * @param period the days that they cover
 * @param engines the engines whose figures are summed
 * @param total the whole site's figures, or the sum of its queries or pages if the engines gave none
 * @param days the whole site's figures by day, which an imported table may lack
 * @param mostSearched all queries, by impressions
 * @param mostClicked the queries with clicks, by those
 * @param pages all pages, by clicks
 * @param queryTrend how the queries have moved, if enough days are held
 * @param pageTrend how the pages have
 */
public record Searches(
        Period period,
        List<Engine> engines,
        QueryHistory.Row total,
        List<QueryHistory.Day> days,
        Rows<QueryHistory.Row> mostSearched,
        Rows<QueryHistory.Row> mostClicked,
        Rows<QueryHistory.Row> pages,
        Optional<Trend> queryTrend,
        Optional<Trend> pageTrend) {

    /** Returns nothing if the state holds no searches. */
    public static Optional<Searches> of(QueryHistory history, Spool spool) {
        return history.latest().map(period -> {
            Ranked<QueryHistory.Row> searched = new Ranked<>(spool, Searches::read);
            Ranked<QueryHistory.Row> clicked = new Ranked<>(spool, Searches::read);
            Ranked<QueryHistory.Row> pages = new Ranked<>(spool, Searches::read);
            ByteWriter record = new ByteWriter();
            history.forEach(Facet.QUERY, period, QueryHistory.Order.IMPRESSIONS, row -> {
                long place = spool.add(write(record.clear(), row));
                searched.add(place, 0);
                if (row.figures().clicks() > 0) {
                    clicked.add(place, (double) row.figures().clicks());
                }
            });
            history.forEach(
                    Facet.PAGE,
                    period,
                    QueryHistory.Order.CLICKS,
                    row -> pages.add(spool.add(write(record.clear(), row)), 0));
            Rows<QueryHistory.Row> queries = searched.rows();
            QueryHistory.Row total =
                    history.total(period).orElseGet(() -> sum(queries.size() > 0 ? queries : pages.rows()));
            return new Searches(
                    period,
                    history.engines(),
                    total,
                    history.days(period),
                    queries,
                    clicked.rows(),
                    pages.rows(),
                    Trend.of(history, Facet.QUERY, period, queries),
                    Trend.of(history, Facet.PAGE, period, pages.rows()));
        });
    }

    private static QueryHistory.Row sum(Rows<QueryHistory.Row> rows) {
        long impressions =
                rows.all().mapToLong(row -> row.figures().impressions()).sum();
        long ranked = rows.all()
                .map(QueryHistory.Row::figures)
                .filter(figures -> figures.position() > 0)
                .mapToLong(Figures::impressions)
                .sum();
        double positions = rows.all()
                .mapToDouble(row -> row.figures().position() * row.figures().impressions())
                .sum();
        return new QueryHistory.Row(
                "",
                new Figures(
                        impressions,
                        rows.all().mapToLong(row -> row.figures().clicks()).sum(),
                        ranked == 0 ? 0 : positions / ranked),
                null);
    }

    /**
     * Returns the listed pages that many searchers saw and few chose, each with its figures in words. Past the first ten
     * results few clicks are usual, so it takes more impressions and fewer clicks to show anything.
     */
    public Map<Integer, String> seldomClicked(Site site) {
        Map<Integer, String> found = new HashMap<>();
        pages.all().forEach(row -> {
            Figures figures = row.figures();
            boolean seldom = figures.position() <= 10
                    ? figures.impressions() >= 100 && figures.clickRate() < 0.01
                    : figures.impressions() >= 1000 && figures.clickRate() < 0.005;
            int id = seldom ? Url.tryParse(row.name()).map(site::find).orElse(Site.NONE) : Site.NONE;
            if (id != Site.NONE && site.isListed(id)) {
                found.put(
                        id,
                        String.format(
                                        Locale.ROOT,
                                        "shown %,d times, clicked %,d",
                                        figures.impressions(),
                                        figures.clicks())
                                + (figures.position() > 0
                                        ? String.format(Locale.ROOT, ", at position %.1f", figures.position())
                                        : ""));
            }
        });
        return found;
    }

    private static ByteWriter write(ByteWriter out, QueryHistory.Row row) {
        writeFigures(out.putString(row.name()), row.figures());
        return out.putNullable(row.before(), Searches::writeFigures);
    }

    private static void writeFigures(ByteWriter out, Figures figures) {
        out.putNumber(figures.impressions())
                .putNumber(figures.clicks())
                .putLong(Double.doubleToLongBits(figures.position()));
    }

    private static QueryHistory.Row read(ByteReader in) {
        return new QueryHistory.Row(in.getString(), readFigures(in), in.getNullable(Searches::readFigures));
    }

    private static Figures readFigures(ByteReader in) {
        return new Figures(in.getNumber(), in.getNumber(), Double.longBitsToDouble(in.getLong()));
    }
}
