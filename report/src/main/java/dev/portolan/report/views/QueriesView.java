package dev.portolan.report.views;

import dev.portolan.protocol.url.Url;
import dev.portolan.report.model.Block;
import dev.portolan.report.model.Figure;
import dev.portolan.report.model.Format;
import dev.portolan.report.model.Rows;
import dev.portolan.report.model.Table;
import dev.portolan.report.model.View;
import dev.portolan.report.traffic.Searches;
import dev.portolan.report.traffic.Trend;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.queries.Figures;
import dev.portolan.search.queries.QueryHistory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What people searched for, and what they clicked. */
final class QueriesView {
    private QueriesView() {}

    static View of(Survey survey) {
        return new View(
                "queries",
                "Search queries",
                "What people searched for when the site was shown, and what they clicked.",
                survey.searches()
                        .map(QueriesView::blocks)
                        .orElseGet(() -> List.of(Block.Notice.of(
                                "No search queries yet",
                                "Fetch them from Google Search Console or Bing Webmaster Tools, or import a file that you exported there:",
                                "portolan queries --help",
                                "portolan queries --import Queries.csv"))));
    }

    private static List<Block> blocks(Searches searches) {
        Figures total = searches.total().figures();
        String source = searches.engines().stream().map(Engine::title).collect(Collectors.joining(" and ")) + ", "
                + searches.period() + ".";
        List<Block> blocks = new ArrayList<>(List.of(Block.Figures.of(
                Figure.count("impressions", "Impressions", total.impressions()),
                Figure.count("clicks", "Clicks", total.clicks()),
                Figure.of("clickRate", "Click rate", Format.PERCENT, total.clickRate()),
                Figure.of("position", "Mean position", Format.DECIMAL, position(total)))));
        if (searches.days().size() > 1) {
            blocks.add(byDay(searches, "impressions", "Impressions", Figures::impressions));
            blocks.add(byDay(searches, "clicks", "Clicks", Figures::clicks));
        }
        blocks.add(withFigures(
                Table.of("most-searched", "Most searched", searches.mostSearched())
                        .text("query", "Query", QueryHistory.Row::name),
                searches.queryTrend(),
                source));
        blocks.add(withFigures(
                Table.of("most-clicked", "Most clicked", searches.mostClicked())
                        .text("query", "Query", QueryHistory.Row::name),
                searches.queryTrend(),
                source));
        blocks.add(withFigures(
                Table.of("search-pages", "By page", searches.pages())
                        .url(
                                "Page",
                                row -> Url.tryParse(row.name())
                                        .<Object>map(url -> url)
                                        .orElse(row.name())),
                searches.pageTrend(),
                source));
        return blocks;
    }

    private static Block byDay(Searches searches, String key, String label, ToLongFunction<Figures> count) {
        return Table.of("search-" + key, label + " by day", Rows.of(searches.days()))
                .column("day", "Day", Format.TIME, QueryHistory.Day::day)
                .count(key, label, day -> count.applyAsLong(day.figures()))
                .chart();
    }

    private static Table withFigures(Table.Builder<QueryHistory.Row> table, Optional<Trend> known, String source) {
        table.count("impressions", "Impressions", row -> row.figures().impressions())
                .count("clicks", "Clicks", row -> row.figures().clicks())
                .column(
                        "clickRate",
                        "Click rate",
                        Format.PERCENT,
                        row -> row.figures().clickRate())
                .column("position", "Position", Format.DECIMAL, row -> position(row.figures()));
        if (known.isEmpty()) {
            return table.note(source + " A trend needs figures by day, or an earlier period of the same length.")
                    .build();
        }
        Trend trend = known.get();
        return table.note(source + " The trend is " + trend.recent() + " against as many days before.")
                .column(
                        "impressionsChange",
                        "Impressions trend",
                        Format.CHANGE,
                        row -> trend.change(row, (now, before) -> now.impressions() - before.impressions()))
                .column(
                        "clicksChange",
                        "Clicks trend",
                        Format.CHANGE,
                        row -> trend.change(row, (now, before) -> now.clicks() - before.clicks()))
                .column(
                        "placesGained",
                        "Places gained",
                        Format.CHANGE,
                        row -> trend.change(
                                row,
                                (now, before) -> now.position() > 0 && before.position() > 0
                                        ? Long.valueOf(Math.round(before.position() - now.position()))
                                        : null))
                .build();
    }

    private static @Nullable Double position(Figures figures) {
        return figures.position() > 0 ? figures.position() : null;
    }
}
