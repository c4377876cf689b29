package dev.portolan.report.views;

import static java.util.Objects.requireNonNull;

import dev.portolan.report.model.Block;
import dev.portolan.report.model.Figure;
import dev.portolan.report.model.Format;
import dev.portolan.report.model.Rows;
import dev.portolan.report.model.Table;
import dev.portolan.report.model.View;
import dev.portolan.report.site.Site;
import dev.portolan.report.traffic.AddressHits;
import dev.portolan.report.traffic.BotTotals;
import dev.portolan.report.traffic.Family;
import dev.portolan.report.traffic.Hits;
import dev.portolan.report.traffic.LogCounts;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Which crawlers came, when, and for what. */
final class BotsView {
    private BotsView() {}

    static View of(Survey survey) {
        return new View(
                "bots",
                "Bot visits",
                "Which search and AI crawlers come, what they fetch, and how soon after a change.",
                survey.logs()
                        .span()
                        .map(span -> blocks(survey, span))
                        .orElseGet(
                                () -> List.of(Survey.noLogs("the visits of Googlebot, Bingbot and the AI crawlers"))));
    }

    private static List<Block> blocks(Survey survey, LogCounts.Span span) {
        Site site = survey.site();
        LogCounts logs = survey.logs();
        List<BotTotals> bots = logs.bots();
        boolean verified = bots.stream().anyMatch(bot -> bot.confirmed() + bot.refuted() > 0);
        return List.of(
                new Block.Figures(Stream.concat(
                                Stream.of(Figure.count(
                                        "hits",
                                        verified ? "Crawler hits" : "Crawler hits, as claimed",
                                        logs.crawlerHits())),
                                Family.ALL.stream()
                                        .map(family -> Figure.count(family.key(), family.label(), logs.hitsOf(family))))
                        .toList()),
                byFamily(
                                Table.of("bot-days", "Hits by day", Rows.of(logs.byDay()))
                                        .note(span + ", in UTC.")
                                        .column("day", "Day", Format.TIME, Map.Entry::getKey),
                                Map.Entry::getValue)
                        .chart(),
                crawlers(bots, verified),
                byFamily(
                                Table.of("bot-statuses", "Hits by status", Rows.of(logs.byStatus()))
                                        .column("status", "Status", Format.STATUS, Map.Entry::getKey),
                                Map.Entry::getValue)
                        .column(
                                "share",
                                "Of all hits",
                                Format.SHARE,
                                status -> (double) status.getValue().total() / logs.crawlerHits())
                        .build(),
                byFamily(
                                Table.of("bot-pages", "Hits by page", logs.crawled())
                                        .url("Address", AddressHits::address),
                                AddressHits::hits)
                        .column("last", "Last (UTC)", Format.TIME, AddressHits::lastCrawled)
                        .column("status", "Last status", Format.STATUS, AddressHits::lastStatus)
                        .build(),
                survey.table(
                                "bot-delays",
                                "How soon Googlebot came after a change",
                                site.listed().filter(id -> logs.returnAfterChange(id) != null))
                        .whenEmpty("The logs hold no visit that follows a page's lastmod within their time.")
                        .column("changed", "Changed (UTC)", Format.TIME, site::changedAt)
                        .column("visited", "Next visit", Format.TIME, logs::returnAfterChange)
                        .column(
                                "hours",
                                "Hours",
                                Format.DECIMAL,
                                id -> Duration.between(
                                                        requireNonNull(site.changedAt(id)),
                                                        requireNonNull(logs.returnAfterChange(id)))
                                                .toSeconds()
                                        / 3600.0)
                        .build());
    }

    private static Table crawlers(List<BotTotals> bots, boolean verified) {
        Table.Builder<BotTotals> table = Table.of("bots", "Crawlers", Rows.of(bots))
                .note(
                        verified
                                ? "Impostors bore the name but failed the check, and count nowhere else."
                                : "Anyone can send a crawler's name. To confirm them, add --verify-bots to --log.")
                .whenEmpty(
                        "The logs name no bot. If their format has no user agent, switch the server to the combined one.")
                .text("name", "Name", bot -> bot.bot().label())
                .column(
                        "kind",
                        "Kind",
                        Format.CODE,
                        bot -> bot.bot().kind().name().toLowerCase(Locale.ROOT))
                .column("standing", "Identity", Format.CODE, BotTotals::standing)
                .count("hits", "Hits", BotTotals::hits);
        if (verified) {
            table.count("confirmed", "Confirmed", BotTotals::confirmed)
                    .count("impostors", "Impostors", BotTotals::refuted);
        }
        return table.count("urls", "URLs", BotTotals::addresses)
                .column("lastSeen", "Last came (UTC)", Format.TIME, BotTotals::lastSeen)
                .column("hoursAfterChange", "Hours after a change", Format.DECIMAL, BotTotals::hoursAfterChange)
                .build();
    }

    private static <T> Table.Builder<T> byFamily(Table.Builder<T> table, Function<T, Hits> hits) {
        for (Family family : Family.ALL) {
            table.count(family.key(), family.label(), row -> hits.apply(row).of(family));
        }
        return table;
    }
}
