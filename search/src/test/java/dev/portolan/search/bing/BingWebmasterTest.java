package dev.portolan.search.bing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.state.Build;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.FakeBing;
import dev.portolan.search.FakeService;
import dev.portolan.search.SearchFixture;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.queries.Facet;
import dev.portolan.search.queries.Period;
import dev.portolan.search.queries.QueryHistory;
import dev.portolan.search.status.EngineView;
import dev.portolan.search.status.SitemapView;
import dev.portolan.search.webmaster.Collected;
import dev.portolan.search.webmaster.StatusWatch;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BingWebmasterTest extends SearchFixture {
    private static final String SITE = "https://www.example.com/";

    private Build build;

    @BeforeEach
    void start() throws IOException {
        bing.sites.put(SITE, true);
        baseUrl = SITE;
        build = publish();
    }

    private BingWebmaster tools(String key) {
        return new BingWebmaster(client, key, bing.endpoint(), Clock.systemUTC());
    }

    private BingWebmaster tools() {
        return tools(FakeBing.KEY);
    }

    @Test
    void submitsToTheSiteAsBingSpellsIt() throws IOException {
        bing.sites.putAll(Map.of(SITE, false, "https://example.com.example.org/", true));
        assertThatThrownBy(() -> tools().submit(build)).hasMessageContainingAll("not verified", "--bing-verification");

        bing.sites.put("http://example.com", true);
        tools().submit(build);
        assertThat(bing.submitted).isEqualTo(Map.of(SITE + "sitemap.xml", "http://example.com"));
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 200})
    void throttlingIsRetriedAndARefusalIsNotUnderEitherStatus(int status) throws IOException {
        bing.failNext(2, "SubmitFeed", FakeBing.error(status, 4, "ThrottleUser"));
        tools().submit(build);
        bing.failNext(9, "SubmitFeed", FakeBing.error(status, 14, "ERROR!!! NotAuthorized"));

        assertThatThrownBy(() -> tools().submit(build)).hasMessageContainingAll("NotAuthorized", "User management");
        assertThat(bing.callsTo("SubmitFeed")).isEqualTo(4);
    }

    @Test
    void callsGoThroughTheProxy() throws IOException {
        Url behindProxy = Url.parse(site.url(bing.endpoint().path()));
        try (ApiClient proxied = new ApiClient(fetch.withProxy(bing.url("/").toString()))) {
            assertThat(new BingWebmaster(proxied, FakeBing.KEY, behindProxy, Clock.systemUTC()).submit(build))
                    .isEqualTo(SITE);
        }
        assertThat(site.takeHits()).isEmpty();
    }

    @Test
    void noErrorShowsTheKey() {
        assertThatThrownBy(() -> tools("wrong+key").submit(build))
                .hasMessageContaining("does not know the API key")
                .hasMessageNotContaining("wrong");
        bing.override = call -> FakeBing.error(500, 2, "cannot serve ?apikey=wrong%2Bkey or " + call.query());
        assertThatThrownBy(() -> tools("wrong+key").submit(build))
                .hasMessageContaining("apikey=***")
                .hasMessageNotContaining("wrong");
        bing.override = call -> FakeService.Answer.of(0, "");
        assertThatThrownBy(() -> tools().submit(build))
                .hasMessageContaining("gave no answer")
                .hasMessageNotContaining(FakeBing.KEY);
    }

    @Test
    void readsFeedsCrawlFiguresAndIssues() throws IOException {
        bing.rows.putAll(Map.of(
                "GetFeeds",
                        List.of(Map.of(
                                "Url",
                                SITE + "sitemap.xml",
                                "Type",
                                "Sitemap Index",
                                "Status",
                                "Success",
                                "UrlCount",
                                3,
                                "LastCrawled",
                                "/Date(1316156400000-0700)/")),
                "GetFeedDetails",
                        List.of(
                                Map.of(
                                        "Url",
                                        SITE + "1.xml",
                                        "Status",
                                        "Pending",
                                        "LastCrawled",
                                        "/Date(-11644473600000)/"),
                                Map.of("Url", SITE + "2.xml", "Status", "The page is not accessible")),
                "GetCrawlStats",
                        List.of(
                                Map.of(
                                        "Date",
                                        FakeBing.date("2026-03-02"),
                                        "CrawledPages",
                                        40,
                                        "CrawlErrors",
                                        2,
                                        "InIndex",
                                        30,
                                        "BlockedByRobotsTxt",
                                        1),
                                Map.of("Date", FakeBing.date("2026-03-01"), "CrawledPages", 9)),
                "GetCrawlIssues",
                        List.of(Map.of("Url", SITE + "gone", "HttpCode", 404, "InLinks", 5, "Issues", 4 + 256))));
        EngineView view = StatusWatch.ask(state, List.of(tools())).get(0).value();

        assertThat(view.sitemaps())
                .containsExactly(
                        new SitemapView(
                                SITE + "sitemap.xml",
                                "",
                                false,
                                null,
                                Instant.parse("2011-09-16T07:00:00Z"),
                                3,
                                0,
                                0,
                                ""),
                        new SitemapView(SITE + "1.xml", SITE + "sitemap.xml", true, null, null, 0, 0, 0, ""),
                        new SitemapView(
                                SITE + "2.xml",
                                SITE + "sitemap.xml",
                                false,
                                null,
                                null,
                                0,
                                1,
                                0,
                                "The page is not accessible"));
        assertThat(view.crawl()).isEqualTo(new EngineView.Crawl(LocalDate.of(2026, 3, 2), 40, 2, 30, 1));
        assertThat(view.issues())
                .containsExactly(new EngineView.Issue(SITE + "gone", 404, 5, List.of("client error", "timeout")));
        assertThat(EngineView.kept(state)).containsExactly(view);
    }

    @Test
    void keepsTheWeeksThatBingHasDropped() throws IOException {
        bing.rows.put(
                "GetQueryStats",
                List.of(
                        FakeBing.search("2026-01-02", "maps", 10, 1, 2),
                        FakeBing.search("2026-01-09", "maps", 99, 9, 9)));
        Collected.into(state, List.of(), List.of(tools()), null, listener);
        bing.rows.put("GetQueryStats", List.of(FakeBing.search("2026-01-09", "maps", 30, 2, 6)));
        bing.rows.put("GetPageStats", List.of(FakeBing.search("2026-01-09", SITE + "a", 7, 2, -1)));
        Collected.into(state, List.of(), List.of(tools()), null, listener);

        assertThat(held(Facet.QUERY)).containsExactly("maps 40/3@5.0");
        assertThat(held(Facet.PAGE)).containsExactly(SITE + "a 7/2@0.0");
        assertThat(history(QueryHistory::held))
                .contains(new Period(LocalDate.of(2026, 1, 2), LocalDate.of(2026, 1, 9)));
    }
}
