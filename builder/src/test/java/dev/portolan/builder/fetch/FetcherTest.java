package dev.portolan.builder.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.BuildFixture;
import dev.portolan.builder.TestSite;
import dev.portolan.builder.TestSite.Reply;
import dev.portolan.protocol.Needs;
import dev.portolan.protocol.url.Url;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FetcherTest extends BuildFixture {
    private FetchOutcome get(String url, FetchSettings settings) throws IOException {
        try (Fetcher fetcher = new Fetcher(settings, null)) {
            return fetcher.fetch(Url.parse(url), Ask.PAGE);
        }
    }

    @Test
    void aPageIsReadUpToItsLimitAfterDecompressionAndNotPastIt() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write("x".repeat(100_000).getBytes(UTF_8));
        }
        site.page("/", "/big")
                .on("/big", new Reply(200, "text/html", packed.toByteArray()).with("Content-Encoding", "gzip"));

        crawl(settings().fetch(fetch.withLimits(fetch.timeout(), 100_000)));
        assertThat(reason("/big")).isEqualTo("listed");
        crawl(settings().fetch(fetch.withLimits(fetch.timeout(), 99_999)));
        assertThat(reason("/big")).isEqualTo("too-large");
        assertThat(warnings).singleElement().asString().contains("/big", "--max-page-bytes");
    }

    @Test
    void aDrippedBodyRunsOutOfTime() throws IOException {
        try (MockWebServer server = new MockWebServer()) {
            server.start(InetAddress.getLoopbackAddress(), 0);
            MockResponse drip = new MockResponse.Builder()
                    .body("x".repeat(100))
                    .throttleBody(1, 50, TimeUnit.MILLISECONDS)
                    .build();
            server.enqueue(drip);
            server.enqueue(drip);
            assertThat(get("http://127.0.0.1:" + server.getPort(), fetch.withLimits(Duration.ofMillis(300), 1000)))
                    .isInstanceOfSatisfying(
                            FetchOutcome.Failed.class,
                            failed -> assertThat(failed.timedOut()).isTrue());
        }
    }

    @Test
    void retryAfterIsObeyedAndThePageIsListed() throws IOException {
        List<Long> asked = new CopyOnWriteArrayList<>();
        site.page("/", "/busy").on("/busy", hit -> {
            asked.add(System.nanoTime());
            return asked.size() == 1 ? Reply.status(429).with("Retry-After", "1") : Reply.html("Text");
        });
        crawl();
        assertThat(paths()).contains("/busy");
        assertThat(Duration.ofNanos(asked.get(1) - asked.get(0))).isGreaterThan(Duration.ofMillis(990));
    }

    @Test
    void aRetryAfterPastTheCapEndsTheBuild() {
        site.page("/", "/busy").on("/busy", Reply.status(429).with("Retry-After", "3600"));
        assertThatThrownBy(this::crawl).hasMessageContaining("3600 s").hasMessageContaining("60 s");
    }

    @ParameterizedTest
    @CsvSource({"0,8", "3,3"})
    void neverHasMoreInFlightThanAllowed(int concurrency, int most) throws IOException {
        site.page("/", IntStream.range(0, 90).mapToObj(i -> "/x" + i).toArray(String[]::new))
                .otherwise(hit -> {
                    TestSite.pause(15);
                    return null;
                });
        crawl(settings().fetch(fetch.withPace(concurrency, 0)));
        assertThat(site.mostInFlight()).isBetween(2, most);
    }

    @Test
    void goesThroughAProxyWithItsPassword() throws IOException {
        site.on(
                "/",
                hit -> hit.header("Proxy-Authorization").equals(FetchSettings.basic("me:p@ss"))
                        ? Reply.html(hit.header("Host"))
                        : Reply.status(407));
        FetchOutcome outcome =
                get("http://behind.example/", fetch.withProxy(site.url("").replace("//", "//me:p%40ss@")));
        assertThat(((FetchOutcome.Answered) outcome).body()).asString(UTF_8).isEqualTo("behind.example");
    }

    @Test
    void theEnvironmentNamesProxiesAsForCurl() {
        Proxies proxies = new Proxies(
                null, Map.of("HTTPS_PROXY", "proxy.example:3128", "no_proxy", ".inside.example, localhost"));
        assertThat(proxies.select(URI.create("https://example.com/")))
                .singleElement()
                .asString()
                .contains("proxy.example");
        assertThat(Stream.of("http://example.com/", "https://a.inside.example/")
                        .flatMap(url -> proxies.select(URI.create(url)).stream()))
                .containsOnly(java.net.Proxy.NO_PROXY);
    }

    @Test
    void thePublicOnlyFetcherRefusesLoopback() throws IOException {
        try (Fetcher fetcher = Fetcher.publicOnly(fetch, null)) {
            assertThat(fetcher.fetch(Url.parse(site.url("/")), Ask.PAGE).describe())
                    .contains("private address");
        }
        assertThat(site.takeHits()).isEmpty();
    }

    @Test
    void aPublicHostCannotRedirectThePublicOnlyFetcherInside() throws IOException {
        // The test's server, as a proxy, stands in for the public host, whose address is thus never connected to.
        site.on("/", Reply.redirect("http://inside.example/secret"));
        FetchSettings settings = fetch.withProxy(site.url(""))
                .withResolver(host -> List.of(
                        host.equals("public.example")
                                ? InetAddress.getByAddress(new byte[] {(byte) 203, 0, 113, 5})
                                : InetAddress.getLoopbackAddress()));
        try (Fetcher fetcher = Fetcher.publicOnly(settings, null)) {
            assertThat(fetcher.follow(Url.parse("http://public.example/"), Ask.PAGE)
                            .describe())
                    .contains("inside.example is a private address");
        }
        assertThat(site.takePaths()).containsExactly("/");
    }

    @Test
    void theThrottleStartsGentlyRisesToEightAndGivesWay() {
        Throttle throttle = new Throttle(0, 0);
        assertThat(throttle.limit()).isEqualTo(2);
        IntStream.range(0, 100).forEach(i -> throttle.answered(50));
        assertThat(throttle.limit()).isEqualTo(8);

        throttle.overloaded(0, 10, true);
        throttle.overloaded(0, 11, true);
        assertThat(throttle.limit()).isEqualTo(4);
        throttle.started(20);
        assertThat(throttle.millisToWait(20)).isEqualTo(50);
        assertThat(throttle.millisToWaitIfUrgent(20)).isZero();

        IntStream.range(0, 8).forEach(i -> throttle.answered(900));
        assertThat(throttle.limit()).isEqualTo(1);
        IntStream.range(0, 100).forEach(i -> throttle.answered(900));
        assertThat(throttle.limit()).isEqualTo(8);
    }

    @Test
    void theThrottleKeepsARateAndACrawlDelay() {
        Throttle throttle = new Throttle(4, 10);
        throttle.started(1000);
        assertThat(throttle.millisToWait(1030)).isEqualTo(70);
        throttle.keepApart(
                RobotsTxt.parse(Url.parse(PUBLIC), "User-agent: *\nCrawl-delay: 2.5".getBytes(UTF_8), "portolan")
                        .crawlDelay()
                        .toMillis());
        assertThat(throttle.millisToWait(1030)).isEqualTo(2470);
    }

    @Test
    void rfc9309_agreesWithGooglesCases() throws IOException {
        List<String> differing = new ArrayList<>();
        List<String> lines = Files.readAllLines(Needs.data("robots/cases.tsv"));
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = line.split("\t", -1);
            Optional<Url> url = Url.tryParse(cells[3]);
            // By section 2.2.2 the file itself is always allowed, which these cases do not yet know.
            if (cells[1].equals("STANDARD") && url.isPresent() && !cells[3].endsWith("/robots.txt")) {
                RobotsTxt robots = RobotsTxt.parse(
                        url.get(), Base64.getDecoder().decode(cells[5]), cells[2].toLowerCase(Locale.ROOT));
                if (robots.allowsUs(url.get()) != cells[4].equals("ALLOWED")) {
                    differing.add(cells[0]);
                }
            }
        }
        // These predate the RFC, and expect percent-encoding to be compared as written.
        assertThat(differing).hasSize(3).allMatch(name -> name.contains("non-ascii-paths"));
    }
}
