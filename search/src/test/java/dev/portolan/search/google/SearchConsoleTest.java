package dev.portolan.search.google;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.FakeGoogle;
import dev.portolan.search.FakeGoogle.Search;
import dev.portolan.search.FakeService.Answer;
import dev.portolan.search.SearchFixture;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.queries.Facet;
import dev.portolan.search.queries.Period;
import dev.portolan.search.status.EngineView;
import dev.portolan.search.status.SitemapView;
import dev.portolan.search.webmaster.StatusWatch;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchConsoleTest extends SearchFixture {
    private static final String SITE = "https://www.example.com/blog/";
    private static final LocalDate TODAY = LocalDate.of(2026, 6, 15);

    private FakeGoogle google;
    private Build build;

    @BeforeEach
    void start() throws IOException {
        google = new FakeGoogle();
        google.properties.put(SITE, "siteFullUser");
        baseUrl = SITE;
        build = publish();
    }

    @AfterEach
    void stop() {
        if (google != null) {
            google.close();
        }
    }

    private SearchConsole console(String keyFile, LocalDate day) {
        return new SearchConsole(
                client,
                ServiceAccount.parse(keyFile, google.url("/token")),
                google.url("/"),
                Clock.fixed(day.atTime(20, 0).toInstant(ZoneOffset.UTC), ZoneOffset.UTC));
    }

    private SearchConsole console() {
        return console(google.keyFile(), TODAY);
    }

    private long fetch(LocalDate day, Period period) throws IOException {
        try (SiteState open = SiteState.open(state)) {
            return console(google.keyFile(), day).fetchSearches(open, period, listener);
        }
    }

    private static Search search(int daysAgo, String query, int impressions) {
        return new Search(TODAY.minusDays(daysAgo), query, SITE + "café", impressions, 1, 2);
    }

    @ParameterizedTest
    @CsvSource({
        "sc-domain:example.com=siteOwner sc-domain:ample.com=siteOwner http://www.example.com/=siteOwner, sc-domain:example.com",
        "sc-domain:example.com=siteOwner https://www.example.com/=SITE_FULL_USER https://www.example.com/blog/=siteOwner, https://www.example.com/blog/",
        "https://www.example.com/blog/=SITE_RESTRICTED_USER https://www.example.com/=siteFullUser, https://www.example.com/",
        "https://www.example.com/blog/=siteUnverifiedUser https://www.example.com/bl/=siteOwner sc-domain:www.example.com=siteOwner, sc-domain:www.example.com"
    })
    void submitsToThePropertyThatFitsBest(String listed, String chosen) throws IOException {
        google.properties.clear();
        Stream.of(listed.split(" ", -1))
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> google.properties.put(pair[0], pair[1]));

        assertThat(console().submit(build)).isEqualTo(chosen);
        assertThat(google.submitted).isEqualTo(Map.of(SITE + "sitemap.xml", chosen));
    }

    @Test
    void aRefusalNamesTheAccountAndIsNotRetried() {
        google.properties.put(SITE, "siteRestrictedUser");
        assertThatThrownBy(() -> console().submit(build))
                .hasMessageContainingAll(FakeGoogle.EMAIL, "Users and permissions", SITE);
        assertThat(google.callsTo("/sitemaps/")).isEqualTo(1);

        google.properties.clear();
        assertThatThrownBy(() -> console().submit(build))
                .hasMessageContainingAll(FakeGoogle.EMAIL, "Users and permissions", "no property");
        google.failNext(
                1, "sites", FakeGoogle.error(403, "accessNotConfigured", "Not for " + FakeGoogle.TOKEN_PREFIX + 2));
        assertThatThrownBy(() -> console().submit(build))
                .hasMessageContaining("enable Google Search Console API")
                .hasMessageNotContaining(FakeGoogle.TOKEN_PREFIX);
    }

    @Test
    void aKeyThatGoogleDoesNotKnowIsExplained() {
        assertThatThrownBy(() ->
                        console(google.keyFile(FakeGoogle.newKeys()), TODAY).submit(build))
                .hasMessageContainingAll("invalid_grant", "clock");
        assertThat(google.calls).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SECRET",
                "{\"private_key\": SECRET}",
                "{\"installed\": {\"client_secret\": \"SECRET\"}}",
                "{\"client_email\": \"a\", \"private_key\": \"SECRET\"}"
            })
    void aWrongKeyFileIsNotQuoted(String text) {
        assertThatThrownBy(() -> console(text, TODAY))
                .isInstanceOf(Failure.class)
                .hasMessageNotContaining("SECRET");
    }

    @Test
    void quotaAnswersAreRetriedWithinABound() throws IOException {
        Answer quota = FakeGoogle.error(403, "quotaExceeded", "Search Analytics load quota exceeded.");
        google.failNext(ApiClient.ATTEMPTS - 1, "/sitemaps/", quota);
        assertThat(console().submit(build)).isEqualTo(SITE);

        google.failNext(ApiClient.ATTEMPTS, "/sitemaps/", quota);
        assertThatThrownBy(() -> console().submit(build))
                .hasMessageContaining("quota")
                .hasMessageNotContaining("permissions");
    }

    @Test
    void watchingEndsOnceTheSitemapIsProcessed() throws IOException {
        console().submit(build);
        google.pendingListings.set(3);
        List<EngineView> news = new ArrayList<>();
        StatusWatch.follow(state, List.of(console()), Duration.ofMillis(1), reply -> news.add(reply.value()));

        assertThat(news).extracting(EngineView::isPending).containsExactly(true, false);
        assertThat(news.get(1).sitemaps())
                .hasSize(2)
                .endsWith(new SitemapView(
                        SITE + "sitemap-part.xml",
                        SITE + "sitemap.xml",
                        false,
                        null,
                        Instant.parse("2026-03-12T18:29:06.613Z"),
                        1234,
                        1,
                        2,
                        ""));
        assertThat(EngineView.kept(state)).containsExactly(news.get(1));
    }

    @Test
    void pagesToTheEnd() throws IOException {
        google.searches = IntStream.range(0, 25_001)
                .mapToObj(i -> search(3, "query " + i, 2))
                .toList();
        fetch(TODAY, Period.of(TODAY.minusDays(3)));

        assertThat(held(Facet.QUERY)).hasSize(25_001);
        assertThat(held(Facet.PAGE)).containsExactly(SITE + "caf%C3%A9 50002/25001@2.0");
    }

    @Test
    void fetchingAgainReplacesDaysButHistoryOutlivesGoogles() throws IOException {
        google.searches = List.of(search(480, "oldest", 9), search(3, "maps", 5), search(10, "withdrawn", 1));
        fetch(TODAY, null);
        assertThat(held(Facet.QUERY)).containsExactly("oldest 9/1@2.0", "maps 5/1@2.0", "withdrawn 1/1@2.0");

        google.calls.clear();
        google.searches = List.of(search(3, "maps", 6), search(1, "late", 2));
        fetch(TODAY.plusDays(90), null);
        assertThat(google.callsTo("searchAnalytics")).isLessThan(20);
        fetch(TODAY.plusDays(90), new Period(TODAY.minusYears(9), TODAY.minusDays(400)));
        assertThat(held(Facet.QUERY)).containsExactly("oldest 9/1@2.0", "maps 6/1@2.0", "late 2/1@2.0");
    }

    @Test
    void aFetchThatBreaksOffLosesNothing() throws IOException {
        Period day = Period.of(TODAY.minusDays(3));
        google.searches = List.of(search(3, "maps", 5));
        fetch(TODAY, day);
        google.searches = List.of(search(3, "charts", 7));
        google.override = call ->
                call.body().contains("\"page\"") ? Answer.of(200, "<html>Sign in to this network</html>") : null;

        assertThatThrownBy(() -> fetch(TODAY, day)).hasMessageContaining("not what this API gives");
        assertThat(held(Facet.QUERY)).containsExactly("maps 5/1@2.0");
    }

    @Test
    void aWiderPropertyGivesOnlyThisSitesSearches() throws IOException {
        google.properties.clear();
        google.properties.put("sc-domain:example.com", "siteRestrictedUser");
        google.searches = List.of(
                search(3, "maps", 5), new Search(TODAY.minusDays(3), "shoes", "https://shop.example.com/", 50, 1, 1));
        fetch(TODAY, Period.of(TODAY.minusDays(3)));

        assertThat(held(Facet.QUERY)).containsExactly("maps 5/1@2.0");
    }

    @Test
    void inspectsWithinTheDailyQuota() throws IOException {
        Url page = Url.parse(SITE + "a");
        Files.writeString(
                state.resolve("inspections.json"), "{\"" + TODAY + "\": " + (InspectionQuota.PER_DAY - 1) + "}");
        Inspection last = console().inspect(state, build, page);
        assertThat(List.of(last.verdict(), last.robotsTxt(), last.googleCanonical(), last.leftToday()))
                .containsExactly("PASS", "", page.toString(), 0);

        assertThatThrownBy(() -> console().inspect(state, build, page)).hasMessageContaining("used up");
        assertThat(google.callsTo("inspect")).isEqualTo(1);
        assertThat(console(google.keyFile(), TODAY.plusDays(1))
                        .inspect(state, build, page)
                        .leftToday())
                .isEqualTo(1999);
    }
}
