package dev.portolan.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import dev.portolan.builder.TestSite;
import dev.portolan.builder.inspect.Inspector;
import dev.portolan.builder.source.beacon.BeaconStore;
import dev.portolan.console.beacon.Beacons;
import dev.portolan.protocol.check.CheckReport;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BeaconTest extends BeaconFixture {
    @Test
    void visitorsInABrowserMakeTheHostedSitemap() throws IOException {
        ada.call(site + "/hosting", Map.of("hosted", true));
        String line = ada.read(site + "/sitemap").get("robotsLine").text();
        web.on("/robots.txt", TestSite.Reply.text(line));
        String script = status().get("script").text();
        String token = "/reset/9f8e7d6c5b4a39281706";
        for (String path : List.of("/hot", "/app", "/rare", "/never", token)) {
            serve(path, script);
        }
        serve("/app/next", script);
        serve("/hot?utm_source=mail", script);
        serve("/?p=123", script + canonical("/?p=123"));
        serve("/draft", script + "<meta name=robots content=noindex>");
        web.on(
                "/plain",
                TestSite.Reply.html(
                        TestSite.document("Plain", "", status().get("image").text() + "No scripts here.")));
        web.on(
                "/mine",
                hit -> hit.headers().containsKey("X-Forwarded-For")
                        ? TestSite.Reply.html(TestSite.document("Mine", script, "Members only."))
                        : TestSite.Reply.status(403));
        assertThat(visitor().get(endpoint + ".js").body().length()).isLessThan(1000);

        try (Playwright playwright = Chromium.driver();
                Browser browser = Chromium.launch(playwright)) {
            for (int visitor = 1; visitor <= 4; visitor++) {
                try (BrowserContext context = browser.newContext(new Browser.NewContextOptions()
                        .setUserAgent(AGENT)
                        .setExtraHTTPHeaders(Map.of("X-Forwarded-For", "198.51.100." + visitor)))) {
                    Page page = context.newPage();
                    List<String> paths = visitor == 4
                            ? List.of("/hot", "/hot?utm_source=mail", "/rare", "/hot", "/?p=123", "/hot", "/?p=123")
                            : List.of("/hot", "/?p=123", "/draft", "/mine", token, "/plain", "/app");
                    for (String path : paths) {
                        page.waitForResponse(BeaconTest::isHit, () -> page.navigate(web.url(path)));
                    }
                    if (visitor < 4) {
                        page.waitForResponse(
                                BeaconTest::isHit, () -> page.evaluate("history.pushState(0, '', '/app/next')"));
                    }
                    assertThat(context.cookies()).isEmpty();
                }
            }
            web.takeHits();
            update();
            assertThat(web.takePaths()).doesNotContain("/rare", "/never", token);
            look(browser);
        }

        String address = line.substring("Sitemap: ".length());
        Map<String, Double> listed =
                priorities(visitor().get(Url.parse(address).path()).body());
        assertThat(listed).containsOnlyKeys("/hot", "/?p=123", "/plain", "/app", "/app/next");
        assertThat(listed.get("/hot")).isEqualTo(1.0).isGreaterThan(listed.get("/?p=123"));
        assertThat(listed.get("/?p=123")).isGreaterThan(listed.get("/app"));
        try (Inspector inspector = new Inspector(fetch);
                CheckReport report = inspector.check(List.of(address), null, Inspector.Pages.LEAVE)) {
            assertThat(report.urls()).isEqualTo(5);
            assertThat(report.errors()).isZero();
        }
    }

    private static boolean isHit(com.microsoft.playwright.Response response) {
        return response.headers().containsKey("portolan-hit");
    }

    private void look(Browser browser) {
        Page page = browser.newPage(
                new Browser.NewPageOptions().setExtraHTTPHeaders(Map.of("Cookie", "portolan=" + ada.session())));
        page.navigate(console.url().resolve(site + "/beacon").toString());
        assertThat(page.innerText("body")).contains("The last hit arrived", "/hot", "1 of 3", "has a token");
        for (int width : new int[] {390, 1280}) {
            page.setViewportSize(width, 800);
            assertThat((Integer) page.evaluate("document.documentElement.scrollWidth"))
                    .isLessThanOrEqualTo(width);
            String pictures = System.getProperty("portolan.screenshots");
            if (pictures != null) {
                page.screenshot(new Page.ScreenshotOptions()
                        .setFullPage(true)
                        .setPath(Path.of(pictures, width + "-beacon.png")));
            }
        }
    }

    @Test
    void anUpdateKeepsOtherSourcesAndFetchesOnlyWhatIsNew() {
        servePages(3);
        ada.upload(site + "/lists", "more.csv", "url,lastmod,priority\n" + web.url("/named") + ",2020-01-02,0.3\n");
        build(ada, site);
        List<String> before = entries();
        web.page("/first").page("/second");
        qualify("/first");
        web.takeHits();
        update();
        assertThat(web.takePaths()).containsOnly("/robots.txt", "/first");
        qualify("/second");
        update();
        assertThat(web.takePaths()).containsOnly("/robots.txt", "/second");
        assertThat(entries()).containsAll(before).hasSize(before.size() + 2);
        assertThat(ada.get("/api/v1" + site + "/lookup?url=/p/1").body()).contains("\"linkCount\":1");
        List<String> updated = entries();
        build(ada, site);
        assertThat(entries()).isEqualTo(updated);
    }

    @Test
    void listedPagesAreCheckedDailyAndFade() {
        Stream.of("/stays", "/changes", "/dies").forEach(path -> {
            web.page(path);
            qualify(path);
        });
        update();
        assertThat(sitemap()).contains("/dies").doesNotContain("lastmod");
        web.on("/dies", TestSite.Reply.status(404))
                .on("/changes", TestSite.Reply.html(TestSite.document("New", "", "Quite other words.")));
        ahead = Duration.ofHours(25);
        update();
        assertThat(priorities(sitemap())).containsOnlyKeys("/stays", "/changes");
        assertThat(entries())
                .filteredOn(entry -> entry.contains("lastmod"))
                .singleElement()
                .asString()
                .contains("/changes");
        ahead = Duration.ofDays(120);
        ada = user("ada@example.com");
        qualify("/stays");
        update();
        assertThat(priorities(sitemap())).containsOnlyKeys("/stays");
        qualify("/changes");
        update();
        assertThat(priorities(sitemap())).containsOnlyKeys("/stays", "/changes");
    }

    @Test
    void forgedHitsListNothingAndCauseFewFetches() {
        ada.call(site + "/settings", Map.of("crawl", false));
        web.page("/real").page("/real?spam=1");
        qualify("/real");
        qualify("/real?spam=1");
        update();
        assertThat(priorities(sitemap())).containsOnlyKeys("/real");
        IntStream.range(0, 105).forEach(i -> qualify("/made-up/" + i));
        assertThat(status().get("dropped").get("too-many-pages").text())
                .isNotEqualTo("0")
                .isNotEmpty();
        web.takeHits();
        assertThat(build(ada, site).get("state").text()).isEqualTo("done");
        assertThat(web.takePaths())
                .filteredOn(path -> path.startsWith("/made-up/"))
                .hasSize(BeaconStore.BATCH);
        assertThat(priorities(sitemap())).containsOnlyKeys("/real");
    }

    @Test
    void dropsHitsByReason() {
        String page = "?u=" + web.url("/a");
        assertThat(hit("?u=https://other.example/a", 1)).isEqualTo("other-site");
        assertThat(hit(page + "?q=mine", 1)).isEqualTo("private");
        assertThat(hit("?c=" + web.url("/a?token=9f8e7d6c5b"), 1)).isEqualTo("private");
        assertThat(hit("?u=nothing", 1)).isEqualTo("not-a-page");
        assertThat(hit(page + "a".repeat(6200), 1)).isEqualTo("too-large");
        assertThat(hit(page, 1, "Sec-Purpose", "prefetch")).isEqualTo("prefetch");
        assertThat(outcome(visitor().send("POST", endpoint + page, "", "X-Forwarded-For", "198.51.100.1")))
                .isEqualTo("bot");
        assertThat(outcome(visitor().send("POST", endpoint + page, "", "User-Agent", AGENT)))
                .isEqualTo("proxy");
        assertThat(ada.get(site + "/beacon").statusCode()).isEqualTo(200);
        assertThat(status().get("behindProxy").isTrue()).isTrue();
        assertThat(ada.get(site + "/beacon").body()).contains("--trusted-proxy");
        assertThat(IntStream.rangeClosed(0, 2 * Beacons.HITS_A_MINUTE).mapToObj(i -> hit(page, 2)))
                .contains("counted", "client-rate");
        assertThat(hit(page, 3)).isEqualTo("counted");
        ada.call(site + "/beacon", Map.of("on", false));
        assertThat(hit(page, 3)).isEqualTo("unknown-site");
    }

    @Test
    void aStopLosesNoHitAndStoresNoVisitor() throws IOException {
        IntStream.range(0, 50).forEach(i -> hit("?u=" + web.url("/p/" + i), 7));
        start(folder.resolve("data"), fetch, null);
        ada = user("ada@example.com");
        assertThat(status().get("hits").text()).isEqualTo("50");
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("198.51.100", "c6336407", "Firefox");
            }
        }
    }

    @Test
    void believesForwardedAddressesOnlyFromAConfiguredProxy() throws IOException {
        trustedProxies = Set.of();
        start(folder.resolve("data"), fetch, null);
        String page = "?u=" + web.url("/a");
        assertThat(hit(page, 1)).isEqualTo("proxy");
        assertThat(outcome(visitor().send("POST", endpoint + page, "", "User-Agent", AGENT)))
                .isEqualTo("counted");
        start(folder.resolve("data"), fetch, Url.parse("https://127.0.0.1/"));
        assertThat(outcome(visitor().send("POST", endpoint + page, "", "User-Agent", AGENT)))
                .isEqualTo("proxy");
    }

    private void serve(String path, String head) {
        web.on(path, TestSite.Reply.html(TestSite.document(path, head, "All about " + path)));
    }

    private String canonical(String path) {
        return "<link rel=canonical href=\"" + web.url(path) + "\">";
    }

    @Test
    void aFailedSaveLosesNoHitAndChargesNoVisitorTwice() throws SQLException {
        status();
        try (Connection other =
                        DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("data/sites/1/state/beacon.db"));
                Statement statement = other.createStatement()) {
            statement.execute(
                    "CREATE TRIGGER full BEFORE INSERT ON beacon_hits BEGIN SELECT RAISE(FAIL, 'no room'); END");
            IntStream.range(0, 60).forEach(i -> hit("?u=" + web.url("/p/" + i), 7));
            IntStream.range(0, 3)
                    .forEach(i -> assertThat(status().get("hits").count()).isZero());
            ada.call(site + "/beacon", Map.of("on", false));
            statement.execute("DROP TRIGGER full");
        }
        assertThat(status().get("hits").count()).isEqualTo(60);
        assertThat(status().get("waiting").items())
                .hasSize(60)
                .allMatch(page -> page.get("visits").count() == 1);
        assertThat(faults).singleElement().asString().contains("no room");
        faults.clear();
    }
}
