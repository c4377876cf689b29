package dev.portolan.report.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.TestSite;
import dev.portolan.builder.input.Input;
import dev.portolan.builder.source.visits.BotCheck;
import dev.portolan.builder.source.visits.Standing;
import dev.portolan.builder.source.visits.VisitRules;
import dev.portolan.protocol.Needs;
import dev.portolan.report.ReportFixture;
import dev.portolan.report.SiteReport;
import dev.portolan.search.queries.Facet;
import dev.portolan.search.queries.Figures;
import dev.portolan.search.queries.QueryHistory;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TrafficTest extends ReportFixture {
    private static final String CLIENT = "66.249.66.1";

    private static String changed(String subject, String time, String... links) {
        return sound(subject, "<meta property=article:modified_time content=" + time + ">", TestSite.anchors(links));
    }

    @BeforeEach
    void buildSite() throws IOException {
        file("index.html", changed("home", "2026-05-02T10:00:00Z", "stale.html", "unseen.html"));
        file("stale.html", changed("stale", "2026-05-03T00:00:00Z"));
        file("unseen.html", changed("unseen", "2020-01-01T00:00:00Z"));
        scan();
    }

    @Test
    void viewsWithoutDataSayHowToGetIt() throws IOException {
        JsonNode views = report().get("views");

        assertThat(views.propertyNames())
                .containsExactly(
                        "overview", "errors", "page-rank", "keywords", "bots", "queries", "coverage", "advice");
        assertThat(views.at("/bots/notices/0/commands").toString()).contains("--log");
        assertThat(views.at("/queries/notices/0/commands").toString()).contains("portolan queries");
        assertThat(views.at("/coverage/tables").propertyNames()).containsExactly("orphans");
    }

    @Test
    void logsAreJoinedWithTheSitemap() throws IOException {
        String first = line(CLIENT, "2026-05-01T08:00:00Z", "/", 200, GOOGLEBOT);
        addLog(
                BotCheck.NONE,
                first,
                line(CLIENT, "2026-05-01T09:00:00Z", "/stale.html", 304, GOOGLEBOT),
                line(CLIENT, "2026-05-01T09:10:00Z", "/robots.txt", 200, GOOGLEBOT),
                line(CLIENT, "2026-05-01T09:20:00Z", "/forgotten", 200, GOOGLEBOT),
                line(CLIENT, "2026-05-01T09:30:00Z", "/old", 301, BINGBOT));
        addLog(
                BotCheck.NONE,
                first,
                line(CLIENT, "2026-05-03T16:00:00Z", "/", 200, GOOGLEBOT),
                line(CLIENT, "2026-05-03T17:00:00Z", "/gone", 404, GPTBOT),
                line(CLIENT, "2026-05-03T18:00:00Z", "/gone", 404, PERSON),
                line(CLIENT, "2026-05-03T19:00:00Z", "/unseen.html", 200, BINGBOT));

        JsonNode report = report();

        assertThat(lines(report.get("bots"), "name", "hits", "standing", "lastSeen", "hoursAfterChange"))
                .containsExactly(
                        "Googlebot 5 claimed 2026-05-03T16:00:00Z 30.0",
                        "Bingbot 2 claimed 2026-05-03T19:00:00Z null",
                        "GPTBot 1 claimed 2026-05-03T17:00:00Z null");
        assertThat(table(report, "bot-days", "day", "googlebot", "bingbot", "ai"))
                .containsExactly("2026-05-01 4 1 0", "2026-05-02 0 0 0", "2026-05-03 1 1 1");
        assertThat(table(report, "bot-statuses", "status", "googlebot"))
                .containsExactly("200 4", "301 0", "304 1", "404 0");
        assertThat(table(report, "bot-pages", "url", "googlebot")).startsWith("/ 2");
        assertThat(table(report, "logged-404s", "url", "visitors", "crawlers")).containsExactly("/gone 1 1");
        assertThat(table(report, "never-visited", "url")).containsExactly("/unseen.html");
        assertThat(table(report, "visited-not-listed", "url")).containsExactly("/forgotten");
        assertThat(table(report, "changed-since-visit", "url")).containsExactly("/stale.html");
        assertThat(table(report, "wasted-hits", "url", "status")).containsExactly("/gone 404", "/old 301");
    }

    @Test
    void impostorsCountOnlyAsThat() throws IOException {
        String[] log = {
            line(CLIENT, "2026-05-01T08:00:00Z", "/", 200, GOOGLEBOT),
            line("203.0.113.9", "2026-05-01T09:00:00Z", "/unseen.html", 200, GOOGLEBOT)
        };
        addLog(BotCheck.NONE, log);
        addLog((bot, address) -> address.equals(CLIENT) ? Standing.CONFIRMED : Standing.REFUTED, log);

        assertThat(lines(report().get("bots"), "name", "hits", "standing", "impostors"))
                .containsExactly("Googlebot 1 confirmed 1");
        assertThat(table(report(), "never-visited", "url")).contains("/unseen.html");
    }

    @Test
    void aRealLogGivesItsKnownTotals() throws IOException {
        SiteReport.addLogs(
                state,
                List.of(Input.of(Needs.data("logs/elastic/apache_logs.log"))),
                VisitRules.DEFAULTS,
                BotCheck.NONE,
                warnings::add);

        JsonNode report = report();

        assertThat(lines(report.get("bots"), "name", "hits"))
                .startsWith("Googlebot 542")
                .contains("Bingbot 58", "msnbot 118");
        assertThat(Stream.of("visitors", "crawlers", "otherBots")
                        .flatMap(who -> table(report, "logged-404s", who).stream())
                        .mapToInt(Integer::parseInt)
                        .sum())
                .isEqualTo(213);
    }

    @Test
    void aShortHistoryHasItsHalvesCompared() throws IOException {
        addSearches(writer -> {
            for (int date = 1; date <= 15; date++) {
                writer.add(
                        Facet.QUERY,
                        day(LocalDate.of(2026, 9, date).toString()),
                        "tides",
                        new Figures(date > 8 ? 10 : 4, 1, date > 8 ? 3 : 8));
            }
        });

        assertThat(table(report(), "most-searched", "impressions", "impressionsChange", "placesGained"))
                .containsExactly("102 42 5");
    }

    @Test
    void queriesAreRankedWithTheirTrend() throws IOException {
        addSearches(writer -> {
            for (int ago = 0; ago < 2 * QueryHistory.USUAL_DAYS; ago++) {
                boolean recent = ago < QueryHistory.USUAL_DAYS;
                String date = LocalDate.of(2026, 9, 1).minusDays(ago).toString();
                writer.add(Facet.QUERY, day(date), "sea charts", new Figures(recent ? 10 : 4, 1, 6));
                writer.add(Facet.QUERY, day(date), "portolan", new Figures(4, recent ? 2 : 3, 1));
                writer.add(Facet.PAGE, day(date), PUBLIC + "/", new Figures(14, 3, 2));
            }
        });

        JsonNode report = report();

        assertThat(table(report, "most-searched", "query", "impressions", "clickRate", "position", "impressionsChange"))
                .containsExactly("sea charts 910 0.1 6.0 546", "portolan 364 0.5 1.0 0");
        assertThat(table(report, "most-clicked", "query", "clicksChange"))
                .containsExactly("portolan -91", "sea charts 0");
        assertThat(table(report, "search-pages", "url", "clicks")).containsExactly("/ 273");
        assertThat(report.at("/views/queries/figures/impressions").asInt()).isEqualTo(1274);
    }

    @Test
    void peoplesVisitsAreShownByDayAndPage() throws IOException {
        file("index.html", sound("Home", "", ""));
        scan();
        addLog(
                BotCheck.NONE,
                line("198.51.100.1", "2026-03-01T10:00:00Z", "/", 200, PERSON),
                line("198.51.100.2", "2026-03-03T10:00:00Z", "/", 200, PERSON),
                line("198.51.100.2", "2026-03-03T10:01:00Z", "/hidden", 200, PERSON),
                line("198.51.100.2", "2026-03-03T10:02:00Z", "/gone", 404, PERSON),
                line("198.51.100.3", "2026-03-03T10:03:00Z", "/", 200, GOOGLEBOT));

        assertThat(table(report(), "logs-visit-days", "visits")).containsExactly("1", "0", "2");
        assertThat(table(report(), "logs-visits", "url", "visits", "detail"))
                .containsExactly("/ 2 is listed", "/hidden 1 was not found by any source");
    }
}
