package dev.portolan.cli.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.TestSite;
import dev.portolan.cli.Run;
import dev.portolan.protocol.Needs;
import dev.portolan.search.FakeBing;
import dev.portolan.search.FakeGoogle;
import dev.portolan.search.FakeService;
import dev.portolan.search.SearchFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SearchCommandsTest extends SearchFixture {
    private final StringBuilder printed = new StringBuilder();
    private FakeGoogle google;

    @BeforeEach
    void start() throws IOException {
        google = new FakeGoogle();
        google.properties.put(baseUrl, "siteOwner");
        bing.sites.put(baseUrl, true);
        Files.writeString(temp.resolve("key.json"), google.keyFile());
        Files.writeString(temp.resolve("bing.key"), "\uFEFF" + FakeBing.KEY + "\r\n");
        file("index.html", TestSite.html("Home", "a.html"));
        file("a.html", TestSite.html("Charts"));
    }

    @AfterEach
    void noSecretWasPrinted() {
        if (google != null) {
            google.close();
        }
        assertThat(printed)
                .doesNotContain(FakeBing.KEY, FakeGoogle.TOKEN_PREFIX, "PRIVATE KEY")
                .doesNotContainPattern("[0-9a-f]{32}");
    }

    /** Runs a command, in which GOOGLE, BING and INDEXNOW stand for the flags that lead to the fakes. */
    private Run run(Object... arguments) {
        Run run = Run.of(expand(arguments));
        printed.append(run.out()).append(run.err());
        return run;
    }

    private Object[] expand(Object... arguments) {
        Map<Object, List<Object>> flags = Map.of(
                "GOOGLE",
                        List.of(
                                "--google",
                                temp.resolve("key.json"),
                                "--google-endpoint",
                                google.url("/"),
                                "--google-token-endpoint",
                                google.url("/token")),
                "BING",
                        List.of(
                                "--bing",
                                "--bing-key-file",
                                temp.resolve("bing.key"),
                                "--bing-endpoint",
                                bing.endpoint()),
                "INDEXNOW", List.of("--indexnow", "--indexnow-endpoint", indexNow.endpoint()));
        return Stream.concat(
                        Stream.of(arguments).flatMap(word -> flags.getOrDefault(word, List.of(word)).stream()),
                        Stream.of("--state", state))
                .toArray();
    }

    private void buildFolder(Object... flags) {
        Run run = run(Stream.concat(
                        Stream.of("build", temp.resolve("site"), "--base-url", baseUrl, "--out", out, "--json"),
                        Stream.of(flags))
                .toArray());
        assertThat(run.status()).as(run.err()).isZero();
    }

    @Test
    void submitsOnlyWhenAskedAndOnceTheSiteServesTheBuild() throws IOException {
        served = Files.createDirectory(temp.resolve("www"));
        buildFolder("--indexnow", "--google-verification", "google0123456789abcdef.html");
        assertThat(run("submit").status()).isEqualTo(2);
        assertThat(run("verify").status()).isEqualTo(1);
        Run early = run("submit", "INDEXNOW", "GOOGLE", "BING");
        assertThat(early.status()).isEqualTo(1);
        assertThat(early.err()).contains("upload " + out.resolve("sitemap.xml"), "key file");

        buildFolder("--upload", Needs.program("cp") + " {} '" + served + "'");
        assertThat(run("verify", "--json").json().findValuesAsString("live")).containsExactly("true", "true");
        assertThat(run("submit", "INDEXNOW", "GOOGLE", "BING", "--dry-run").out())
                .contains("would send 2 URLs", baseUrl + "a.html", "Bing: would submit");
        assertThat(List.of(indexNow, google, bing)).allMatch(service -> service.calls.isEmpty());

        Run run = run("submit", "INDEXNOW", "GOOGLE", "BING", "--json");
        assertThat(run.status()).isZero();
        assertThat(run.json().findValuesAsString("outcome")).containsExactly("submitted", "submitted", "submitted");
        assertThat(run("status").out()).contains("Last submission to IndexNow", "accepted 2 URLs");
    }

    @Test
    void oneEnginesFailureDoesNotStopTheOthers() {
        buildFolder("--indexnow");
        google.properties.clear();
        Run run = run("submit", "INDEXNOW", "GOOGLE", "BING");

        assertThat(run.status()).isEqualTo(3);
        assertThat(run.out()).contains("IndexNow: accepted 2 URLs", "Google: failed", "Bing: submitted");
        assertThat(run.err()).contains(FakeGoogle.EMAIL);
        for (String command : List.of("status", "queries")) {
            Run asked = run(command, "GOOGLE", "BING", "--json");
            assertThat(asked.status()).isEqualTo(3);
            assertThat(asked.json().findValuesAsString("engine")).endsWith("google", "bing");
        }
    }

    @Test
    void aKilledSubmissionLosesNoUrl() throws Exception {
        addPages(10_500);
        publish();
        CompletableFuture<Process> process = new CompletableFuture<>();
        indexNow.override = call -> indexNow.calls.size() != 2
                ? null
                : FakeService.Answer.of(
                        process.join().destroyForcibly().onExit().join().isAlive() ? 500 : 0, "");
        process.complete(Run.process(List.of(), expand("submit", "INDEXNOW")).start());
        assertThat(process.join().waitFor()).isNotZero();

        assertThat(run("submit", "INDEXNOW").out()).contains("accepted 503 URLs");
        assertThat(indexNow.takePaths().stream().sorted().toList()).isEqualTo(List.copyOf(pages.keySet()));
    }

    @Test
    void takesKeysFromTheEnvironment() throws Exception {
        buildFolder();
        Files.writeString(out.resolve("an-existing-key.txt"), "an-existing-key");
        ProcessBuilder process =
                Run.process(List.of(), expand("submit", "INDEXNOW", "--bing", "--bing-endpoint", bing.endpoint()));
        process.environment()
                .putAll(Map.of("PORTOLAN_BING_KEY", FakeBing.KEY, "PORTOLAN_INDEXNOW_KEY", "an-existing-key"));

        assertThat(Run.toEnd(process).out()).contains("accepted 2 URLs", "Bing: submitted");
    }

    @Test
    void aKeyGivenInPlaceOfItsFileIsNotPrinted() {
        buildFolder();
        assertThat(run("submit", "--bing", "--bing-endpoint", bing.endpoint(), "--bing-key-file", FakeBing.KEY)
                        .status())
                .isEqualTo(2);
        assertThat(run("submit", "--bing-endpoint", bing.endpoint(), "--bing", FakeBing.KEY)
                        .status())
                .isEqualTo(2);
        assertThat(run("submit", "--bing-endpoint", bing.endpoint(), "--bing=" + FakeBing.KEY)
                        .status())
                .isEqualTo(2);
    }

    @Test
    void statusFollowsASitemapAndExplainAddsGooglesVerdict() {
        buildFolder();
        assertThat(run("status", "GOOGLE").out()).contains("sitemap.xml: not submitted");
        run("submit", "GOOGLE");
        google.pendingListings.set(2);

        assertThat(run("status", "GOOGLE", "--watch", "--interval", "0.01").out())
                .containsOnlyOnce("pending")
                .contains("sitemap.xml: processed, last read 2026-03-12T18:29:06Z, 1,234 URLs, 1 error, 2 warnings");
        assertThat(run("status", "--json")
                        .json()
                        .at("/engines/0/sitemaps/0/urls")
                        .asInt())
                .isEqualTo(1234);
        assertThat(run("explain", "/a.html", "GOOGLE").out())
                .contains("is listed", "PASS (Submitted and indexed)", "1999 inspections left");

        google.properties.clear();
        Run refused = run("explain", "/a.html", "GOOGLE", "--json");
        assertThat(refused.status()).isEqualTo(3);
        assertThat(refused.json().get("listed").asBoolean()).isTrue();
    }

    @Test
    void queriesSumsBothEnginesAndShowsThemAgainWithoutAsking() {
        buildFolder();
        LocalDate day = LocalDate.now(ZoneOffset.UTC).minusDays(5);
        google.searches = List.of(
                new FakeGoogle.Search(day, "maps", baseUrl, 300, 3, 4),
                new FakeGoogle.Search(day, "\u001B[2Jcharts", baseUrl, 20, 9, 1));
        bing.rows.put("GetQueryStats", List.of(FakeBing.search(day.toString(), "maps", 100, 1, 8)));
        assertThat(run("queries", "GOOGLE", "BING").out())
                .containsPattern("400 +4 +1.0% +5.0 +maps")
                .doesNotContain("\u001B");

        JsonNode json = run("queries", "--json", "--limit", 1).json();
        assertThat(json.at("/mostSearched/0/ctr").asDouble()).isEqualTo(0.01);
        assertThat(json.get("mostClicked").findValuesAsString("query")).containsExactly("\u001B[2Jcharts");
        assertThat(run("queries", "--json", "--engine", "bing")
                        .json()
                        .at("/mostSearched/0/impressions")
                        .asInt())
                .isEqualTo(100);
        assertThat(run("queries", "--from", "1/2/2026").status()).isEqualTo(2);
    }
}
