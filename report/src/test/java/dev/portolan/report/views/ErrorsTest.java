package dev.portolan.report.views;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.TestSite;
import dev.portolan.builder.TestSite.Reply;
import dev.portolan.builder.rules.Addresses;
import dev.portolan.builder.state.PageStore;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.ReportFixture;
import dev.portolan.report.SiteReport;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ErrorsTest extends ReportFixture {
    @Test
    void brokenLinksNameEveryPageAndTheLinksText() throws IOException {
        site.on(
                        "/",
                        Reply.html(
                                sound(
                                        "home",
                                        "",
                                        "<a href=/a>a</a> <a href=/gone>Old charts</a> <a href='/gone#x'>again</a> <a href=/fails>f</a>")))
                .on(
                        "/a",
                        Reply.html(
                                sound(
                                        "a",
                                        "",
                                        "<a href=/gone rel=nofollow><img src=/i.png alt=Picture></a> <a href=/moved>m</a> <a href=/round>r</a> <a href=/private>p</a>")))
                .on("/fails", Reply.status(500))
                .on("/private", Reply.status(403))
                .on("/moved", Reply.redirect("/nowhere"))
                .on("/nowhere", Reply.status(410))
                .on("/round", Reply.redirect("/about"))
                .on("/about", Reply.redirect("/round"));
        crawl();
        site.takeHits();

        JsonNode report = report();

        assertThat(site.takeHits()).isEmpty();
        assertThat(lines(report.get("brokenLinks"), "url", "status", "linkedFrom"))
                .containsExactly("/gone 404 [/, /a]", "/fails 500 [/]", "/moved 410 [/a]", "/round 301 [/a]");
        assertThat(table(report, "broken-link-sources", "url", "page", "text"))
                .contains("/gone / Old charts", "/gone /a Picture")
                .hasSize(5);
        assertThat(table(report, "server-errors", "url", "problem")).containsExactly("/fails answered 500");
        assertThat(table(report, "redirect-chains", "kind", "route"))
                .containsExactly("loop /about → /round → /about, a loop");
    }

    @Test
    void aChainIsShownOnceAndOneRedirectIsNoChain() throws IOException {
        site.page("/", "/1", "/short")
                .page("/end")
                .on("/1", Reply.redirect("/2"))
                .on("/2", Reply.redirect("/3"))
                .on("/3", Reply.redirect("/end"))
                .on("/short", Reply.redirect("/end"));
        crawl();

        assertThat(table(report(), "redirect-chains", "kind", "redirects", "route"))
                .containsExactly("chain 3 /1 → /2 → /3 → /end");
        assertThat(report().get("brokenLinks")).isEmpty();
    }

    @Test
    void softErrorsAndTrapsAreShown() throws IOException {
        site.page("/", "/lost", "/stats?year=2000").on("/lost", Reply.html(TestSite.html("Page not found")));
        site.otherwise(hit -> hit.path().startsWith("/stats?year=")
                ? Reply.html(TestSite.html(
                        "Statistics",
                        "/stats?year=" + (Integer.parseInt(hit.path().substring(12)) + 1)))
                : null);
        crawl();

        assertThat(table(report(), "soft-404s", "url", "foundAt")).containsExactly("/lost /");
        assertThat(table(report(), "traps", "url")).isNotEmpty().allMatch(url -> url.startsWith("/stats?year="));
        assertThat(advice()).containsEntry("soft-404", "[/lost]").containsKey("traps");
    }

    @Test
    void aPageInItsGracePeriodIsStillAServerError() throws IOException {
        site.page("/", "/a").page("/a");
        crawl();
        site.on("/a", Reply.status(503));
        crawlNextDay();

        assertThat(advice()).containsEntry("server-errors", "[/a]");
        assertThat(table(report(), "trend", "listed")).containsExactly("2", "2");
    }

    @Test
    void aFolderKnowsItsFilesByAnySpellingAndTheSitemapToCome() throws IOException {
        file("index.html", TestSite.html("home", "team/index.html", "team", "team/?tab=2", "sitemap.xml", "lost.html"));
        file("team/index.html", TestSite.html("team", "../lost.html"));
        scan();

        assertThat(lines(report().get("brokenLinks"), "url", "status", "linkedFrom"))
                .containsExactly("/lost.html 404 [/, /team/]");
        assertThat(table(report(), "orphans", "url")).isEmpty();
    }

    @Test
    void aCrawlUnderWayHidesNothing() throws IOException {
        site.page("/", "/a").page("/a", "/gone");
        crawl();
        JsonNode before = report();
        try (SiteState open = SiteState.open(state)) {
            Url root = Url.parse(site.url("/"));
            PageStore.startRun(
                    open.database(), root.toString(), Addresses.of(root, null, List.of()), "next", now.plusSeconds(60));

            assertThat(report()).isEqualTo(before);
        }
    }

    @Test
    void rowsCanBeReadFromAnyPosition() throws IOException {
        site.page("/", "/a", "/b", "/x", "/y").page("/a", "/x", "/z").page("/b", "/x", "/y");
        crawl();

        try (SiteReport open = SiteReport.open(state)) {
            open.report().tables().forEach(table -> {
                List<List<Object>> all = table.rows().all().toList();
                assertThat(all).as(table.id()).hasSize((int) table.rows().size());
                for (int first = 0; first <= all.size(); first++) {
                    assertThat(table.rows().from(first).toList())
                            .as(table.id())
                            .isEqualTo(all.subList(first, all.size()));
                }
            });
        }
    }
}
