package dev.portolan.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.TestSite;
import dev.portolan.builder.TestSite.Reply;
import dev.portolan.builder.rows.Json;
import dev.portolan.console.account.Passes;
import dev.portolan.console.job.Jobs;
import dev.portolan.console.store.Backup;
import dev.portolan.console.work.Services;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.url.percent.PercentEncoding;
import dev.portolan.search.FakeGoogle;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SiteWorkTest extends ConsoleFixture {
    private Client ada;
    private String site;

    @BeforeEach
    void prove() {
        ada = user("ada@example.com");
        site = provedSite(ada);
    }

    @Test
    void hostsWithValidatorsAndGzip() throws IOException {
        servePages(3);
        ada.call(site + "/settings", Map.of("gzip", true));
        ada.call(site + "/hosting", Map.of("hosted", true));
        String line = ada.read(site + "/sitemap").get("robotsLine").text();
        assertThat(build(ada, site).get("message").text()).contains(line);
        assertThat(ada.post("/api/v1" + site + "/hosting/confirm").body()).contains("names no sitemap");
        web.on("/robots.txt", Reply.text(line));
        ada.call(site + "/hosting/confirm", Map.of());
        build(ada, site);

        String address = line.substring("Sitemap: ".length());
        assertThat(ada.await("/tools", ada.call("/tools/check", Map.of("url", address)))
                        .get("message")
                        .text())
                .startsWith("4 URLs, 0 errors");
        String path = Url.parse(address).path();
        HttpResponse<String> plain = visitor().get(path);
        assertThat(visitor()
                        .get(
                                path,
                                "If-None-Match",
                                plain.headers().firstValue("ETag").orElseThrow())
                        .statusCode())
                .isEqualTo(304);
        assertThat(visitor()
                        .get(
                                path,
                                "If-Modified-Since",
                                plain.headers().firstValue("Last-Modified").orElseThrow())
                        .statusCode())
                .isEqualTo(304);
        assertThat(visitor().get(path, "Accept-Encoding", "gzip;q=0").body()).isEqualTo(plain.body());
        try (InputStream in = new GZIPInputStream(visitor()
                .send("GET", path, "", HttpResponse.BodyHandlers.ofInputStream(), "Accept-Encoding", "br, gzip")
                .body())) {
            assertThat(new String(in.readAllBytes(), UTF_8)).isEqualTo(plain.body());
        }
        ada.call(site + "/remove", Map.of());
        assertThat(visitor().get(path).statusCode()).isEqualTo(404);
    }

    @Test
    void pagesSearchesAndExportsAllRows() {
        List<String> paths = new Random(8)
                .ints(1234, 0, 1_000_000)
                .distinct()
                .mapToObj(n -> "/café/" + n)
                .toList();
        ada.upload(site + "/lists", "pages.txt", paths.stream().map(web::url).collect(Collectors.joining("\n")));
        ada.call(site + "/settings", Map.of("crawl", false));
        build(ada, site);
        for (String wanted : List.of("CAFÉ/1", "/99", "é/", "none")) {
            String query = site + "/tables/urls?q=" + URLEncoder.encode(wanted, UTF_8);
            List<String> found = new ArrayList<>();
            for (int page = 1; page <= ada.read(query).get("pages").count(); page++) {
                ada.read(query + "&page=" + page)
                        .get("rows")
                        .items()
                        .forEach(row -> found.add(PercentEncoding.decode(
                                Url.parse(row.get("url").text()).path())));
            }
            assertThat(found)
                    .containsExactlyInAnyOrderElementsOf(paths.stream()
                            .filter(path -> path.contains(wanted.toLowerCase(Locale.ROOT)))
                            .toList());
            assertThat(ada.get(query + "&format=csv").body().lines()).hasSize(found.size() + 1);
        }
        assertThat(ada.read(site + "/lookup?url=/gone").get("reason").text()).isEqualTo("never-seen");
    }

    @Test
    void listsVisitedPagesFromUploadedLogsAndThenDeletesThose() throws IOException {
        servePages(1);
        web.page("/unlinked");
        build(ada, site);
        ada.await(
                site,
                ada.upload(
                        site + "/logs",
                        "access.log",
                        visits("/unlinked", "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0")));
        ada.call(site + "/settings", Map.of("visits", true));
        assertThat(build(ada, site).get("result").get("examples").get("added").items())
                .extracting(Json::text)
                .containsExactly(web.url("/unlinked"));
        console.tick();
        assertThat(folder.resolve("data/jobs")).isEmptyDirectory();
    }

    @Test
    void buildsAndChecksOnTheSchedule() {
        servePages(1);
        web.on("/old.xml", Reply.text(urlset(web.url("/"))));
        ada.await(site, ada.call(site + "/sitemaps", Map.of("url", "/old.xml")).get("check"));
        ada.call(site + "/settings", Map.of("schedule", "hourly"));
        build(ada, site);
        console.tick();
        assertThat(ada.read(site + "/jobs").get("jobs").items()).hasSize(1);

        servePages(2);
        web.on("/old.xml", Reply.text(urlset(web.url("/"), web.url("/p/0"))));
        ahead = Duration.ofMinutes(61);
        console.tick();
        assertThat(ada.await(site, ada.read(site + "/jobs").get("jobs").items().get(0))
                        .get("result")
                        .get("listed")
                        .count())
                .isEqualTo(3);
        assertThat(ada.await(
                                site,
                                ada.read(site + "/sitemaps")
                                        .get("sitemaps")
                                        .items()
                                        .get(0)
                                        .get("check"))
                        .get("result")
                        .get("urls")
                        .count())
                .isEqualTo(2);
    }

    @Test
    void jobsAreBoundedCancelledAndOutliveAStopAndABackup() throws IOException {
        servePages(2);
        build(ada, site);
        AtomicBoolean stalled = new AtomicBoolean(true);
        web.override(hit -> {
            while (stalled.get()) {
                TestSite.pause(10);
            }
            return null;
        });
        Json cancelled = startBuild();
        ada.call(site + "/jobs/" + cancelled.get("id").text() + "/cancel", Map.of());
        assertThat(ada.await(site, cancelled).get("state").text()).isEqualTo("cancelled");

        Json stopped = startBuild();
        for (int i = 0; i < Jobs.MAX_WAITING_EACH; i++) {
            ada.upload(site + "/logs", "access.log", "");
        }
        assertThat(ada.post("/api/v1" + site + "/builds").statusCode()).isEqualTo(503);
        Backup.write(console.services().data(), folder.resolve("backup"));
        console.close();
        stalled.set(false);

        for (String data : List.of("data", "backup")) {
            start(folder.resolve(data), fetch, null);
            Client again = user("ada@example.com");
            assertThat(again.get(site + "/files/sitemap.xml").body()).contains("/p/1");
            assertThat(again.await(site, stopped).get("message").text()).startsWith("Listed 3 URLs");
        }
    }

    @Test
    void keepsTheLastGoodBuildHoweverManyFail() {
        servePages(1);
        String good = build(ada, site).get("id").text();
        ada.call(site + "/settings", Map.of("crawl", false));
        String firstBad = build(ada, site).get("id").text();
        for (int i = 0; i < 101; i++) {
            build(ada, site);
        }
        assertThat(console.services().jobs().lastPublished(1).orElseThrow().id())
                .isEqualTo(good);
        assertThat(console.services().jobs().find(firstBad)).isEmpty();
    }

    @Test
    void answersBadRequestsPlainly() {
        String api = "/api/v1" + site;
        assertThat(ada.send("POST", api + "/lists", "no parts", "Content-Type", "multipart/form-data; boundary=b")
                        .statusCode())
                .isEqualTo(400);
        assertThat(ada.send("POST", api + "/settings", "[1", "Content-Type", "application/json")
                        .statusCode())
                .isEqualTo(400);
        assertThat(ada.send("POST", api + "/settings", "rate=%zz", "Content-Type", "application/x-www-form-urlencoded")
                        .statusCode())
                .isLessThan(500);
        assertThat(ada.post(api + "/settings", "exclude", "x".repeat(100_001)).statusCode())
                .isEqualTo(413);
        assertThat(ada.post(api + "/hosting").statusCode()).isEqualTo(400);
        assertThat(ada.post(api + "/engines/google/connect", "key", "{}").body())
                .contains("client_email");
        assertThat(ada.get(api + "/tables/urls").statusCode()).isEqualTo(409);
        assertThat(ada.get("/api/v1/nothing").body()).startsWith("{\"error\"");
    }

    private Json startBuild() {
        web.takeHits();
        Json job = ada.call(site + "/builds", Map.of());
        while (web.takeHits().isEmpty()) {
            TestSite.pause(10);
        }
        return job;
    }

    @Test
    void approvingPublishesWhatWasShownWhateverHasBecomeOfTheSite() {
        servePages(60);
        build(ada, site);
        ada.call(site + "/settings", Map.of("exclude", List.of("/p/1*", "/p/2*")));
        web.on("/p/3", Reply.html(TestSite.document("New", "", "Quite other words.")));
        Json held = build(ada, site);
        assertThat(held.get("state").text()).isEqualTo("held");
        assertThat(sitemap()).contains("/p/11");

        IntStream.range(30, 60).forEach(i -> web.on("/p/" + i, Reply.status(404)));
        web.takeHits();
        Json approved =
                ada.await(site, ada.call(site + "/jobs/" + held.get("id").text() + "/approve", Map.of()));
        assertThat(approved.get("message").text()).isEqualTo("Listed 39 URLs: 0 added, 1 changed, 22 removed.");
        assertThat(sitemap()).contains("/p/59").doesNotContain("/p/11").containsOnlyOnce("<lastmod>");
        assertThat(web.takeHits()).isEmpty();
        assertThat(ada.read(site + "/tables/page-rank").get("total").count()).isGreaterThanOrEqualTo(39);

        assertThat(build(ada, site).get("message").text()).contains("would shrink sharply, to 9 URLs");
        servePages(60);
        web.on("/p/3", Reply.html(TestSite.document("New", "", "Quite other words.")));
        assertThat(build(ada, site).get("message").text()).isEqualTo("Listed 39 URLs: 0 added, 0 changed, 0 removed.");
    }

    @Test
    void aUsersFilesStayWithinTheQuota() throws IOException {
        Services services = console.services();
        services.accounts().redeem(services.passes().issue(Passes.Kind.SETUP, null, ""), "admin@example.com", PASSWORD);
        Client admin = user("admin@example.com");
        admin.post("/users/quota", "megabytes", "2");
        String line = web.url("/") + "\n";
        String list = line.repeat(1_200_000 / line.length());
        ada.upload(site + "/lists", "first.txt", list);
        assertThatThrownBy(() -> services.quota().requireRoom(1, list.length())).hasMessageContaining("2 MB");
        admin.upload(provedSite(admin) + "/lists", "both.txt", list + list);

        servePages(2);
        AtomicInteger waiting = new AtomicInteger();
        CompletableFuture<Reply> release = stall("/p/1", waiting);
        admin.post("/users/quota", "megabytes", "100");
        Json running = ada.call(site + "/builds", Map.of());
        waitFor(() -> waiting.get() > 0);
        admin.post("/users/quota", "megabytes", "1");
        console.tick();
        assertThat(ada.await(site, running).get("message").text()).contains("more than your 1 MB");
        release.complete(null);
        assertThat(build(ada, site).get("message").text()).contains("more than your 1 MB");
        assertThat(ada.post("/api/v1" + site + "/lists").body()).contains("more than your 1 MB");

        ada.call(site + "/lists/first.txt/remove", Map.of());
        assertThat(build(ada, site).get("state").text()).isEqualTo("done");
    }

    @Test
    void readsListsWithTheChoicesOfTheCommandLine() throws IOException {
        ada.call(site + "/settings", Map.of("crawl", false));
        Files.writeString(
                Files.createDirectories(folder.resolve("data/sites/1/lists")).resolve("export.csv"),
                "Nr;Seite;Stand\r\n1;" + web.url("/café") + ";03/04/2021 10:00\r\n",
                ISO_8859_1);
        assertThat(build(ada, site).get("message").text())
                .contains("the setting “")
                .doesNotContain("--");
        assertThat(ada.post("/api/v1" + site + "/settings", "timezone", "Prague")
                        .body())
                .contains("Europe/Prague");
        assertThat(ada.post("/api/v1" + site + "/settings", "timeZone", "UTC").statusCode())
                .isEqualTo(400);

        ada.call(
                site + "/settings",
                Map.of(
                        "encoding",
                        "windows-1252",
                        "columns",
                        "url=Seite, lastmod=Stand",
                        "dateFormat",
                        "DD/MM/YYYY",
                        "timezone",
                        "UTC"));
        build(ada, site);
        assertThat(sitemap()).contains("/caf%C3%A9", "2021-04-03T10:00");
    }

    @Test
    void submitsToGoogleWithoutUsingTheKeyFilesOwnTokenService() throws IOException {
        startWithGoogle();
        ada = user("ada@example.com");
        servePages(1);
        google.properties.put(web.url("/"), "siteFullUser");
        google.searches = List.of(new FakeGoogle.Search(
                LocalDate.now(ZoneOffset.UTC).minusDays(5), "old sea charts", web.url("/"), 120, 14, 3.2));
        build(ada, site);
        web.on("/sitemap.xml", Reply.text(sitemap()));
        ada.upload(
                site + "/engines/google/connect",
                "key.json",
                google.keyFile().replace(google.url("/token").toString(), web.url("/token")));
        assertThat(ada.await(site, ada.call(site + "/submissions", Map.of()))
                        .get("message")
                        .text())
                .contains("Google: submitted");
        assertThat(google.submitted).containsOnlyKeys(web.url("/sitemap.xml"));
        ada.await(site, ada.call(site + "/engines/refresh", Map.of()));
        assertThat(ada.get(site + "/report/queries").body()).contains("old sea charts");
        assertThat(ada.get(site + "/engines").body()).contains("Google, as of").doesNotContain("PRIVATE KEY");
        assertThat(web.takePaths()).doesNotContain("/token");
    }

    private String sitemap() {
        return ada.get(site + "/files/sitemap.xml").body();
    }
}
