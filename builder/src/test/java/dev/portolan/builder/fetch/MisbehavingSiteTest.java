package dev.portolan.builder.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.BuildFixture;
import dev.portolan.builder.TestSite;
import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.Answers.Way;
import dev.portolan.builder.inspect.Inspector;
import dev.portolan.builder.source.web.CrawlSource;
import dev.portolan.protocol.SitemapFiles;
import dev.portolan.protocol.check.CheckReport;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Severity;
import dev.portolan.protocol.names.Namespaces;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each of the {@link Answers}, for a page, for robots.txt, and for a sitemap that is checked. */
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MisbehavingSiteTest extends BuildFixture {
    private static final String OF = "dev.portolan.builder.fetch.Answers#";
    private static final String HUB = TestSite.html("The hub", "/leaf");
    private static final String ROBOTS = "User-agent: *\nDisallow: /hub\n# " + "Rules end here. ".repeat(3);

    private final WireSite wild =
            new WireSite().page("/", "/hub").page("/hub", "/leaf").page("/leaf");

    @AfterEach
    void stop() throws IOException {
        wild.close();
    }

    private void serve(String path, Way way, String type, String file) {
        wild.on(path, wire -> way.send(wire, "Content-Type: " + type, file));
    }

    private void crawlWild() throws IOException {
        build(settings(), new CrawlSource(wild.url("/")));
    }

    private void loseTimeQuickly() {
        fetch = fetch.withLimits(Duration.ofMillis(700), fetch.maxPageBytes());
    }

    private void assertOutage(String... words) throws IOException {
        Map<String, String> before = SitemapFiles.digests(out);
        assertThatThrownBy(this::crawlWild)
                .hasMessageContainingAll(words)
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.kind()).isEqualTo(Failure.Kind.UNAVAILABLE));
        assertThat(SitemapFiles.digests(out)).isEqualTo(before);
    }

    /** Serves a sitemap of two pages, checks it, and returns its errors. */
    private List<Finding> errorsOfSitemap(Way way) throws IOException {
        serve(
                "/s.xml",
                way,
                "application/xml",
                "<urlset xmlns='" + Namespaces.SITEMAP + "'><url><loc>" + wild.url("/") + "</loc></url><url><loc>"
                        + wild.url("/hub") + "</loc></url></urlset>");
        return errorsOf(wild.url("/s.xml"));
    }

    private List<Finding> errorsOf(String address) throws IOException {
        try (Inspector inspector = new Inspector(fetch);
                CheckReport report = inspector.check(List.of(address), null, Inspector.Pages.LEAVE)) {
            return report.findings().stream()
                    .filter(finding -> finding.code().severity() == Severity.ERROR)
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource({OF + "stalling", OF + "broken"})
    void aPageThatDoesNotArriveKeepsItsEntryAndItsLinks(Way way) throws IOException {
        crawlWild();
        String before = Files.readString(out.resolve("sitemap.xml"));
        serve("/hub", way, "text/html", HUB);
        loseTimeQuickly();
        crawlWild();

        assertThat(out.resolve("sitemap.xml")).hasContent(before);
        assertThat(warnings).anyMatch(warning -> warning.contains("/hub"));
    }

    @ParameterizedTest
    @MethodSource(OF + "flooding")
    void aHugePageIsLeftOutWithAWarning(Way way) throws IOException {
        serve("/hub", way, "text/html", HUB);
        crawlWild();

        assertThat(paths()).containsExactly("/");
        assertThat(reason("/hub")).isEqualTo("too-large");
        assertThat(warnings).anyMatch(warning -> warning.contains("--max-page-bytes"));
    }

    @ParameterizedTest
    @MethodSource(OF + "circling")
    void aPageThatRedirectsToNoPageIsLeftOut(Way way) throws IOException {
        serve("/hub", way, "text/html", HUB);
        crawlWild();

        assertThat(paths()).containsExactly("/");
        assertThat(reason("/hub")).isEqualTo("redirect");
    }

    @ParameterizedTest
    @MethodSource(OF + "odd")
    void anOddPageIsRead(Way way) throws IOException {
        serve("/hub", way, "text/html", HUB);
        crawlWild();

        assertThat(paths()).containsExactly("/", "/hub", "/leaf");
    }

    @Test
    void aPageUnderAnotherTypeIsNoPageAndIsNotDownloaded() throws IOException {
        wild.on("/hub", wire -> wire.head(200, "Content-Type: text/plain").repeat(HUB, 0));
        crawlWild();

        assertThat(paths()).containsExactly("/");
        assertThat(reason("/hub")).isEqualTo("not-html");
    }

    @ParameterizedTest
    @MethodSource({OF + "stalling", OF + "broken"})
    void aRobotsTxtThatDoesNotArriveStopsTheBuild(Way way) throws IOException {
        crawlWild();
        serve("/robots.txt", way, "text/plain", ROBOTS);
        loseTimeQuickly();

        assertOutage("cannot be reached", "/robots.txt");
    }

    @ParameterizedTest
    @MethodSource({OF + "flooding", OF + "odd"})
    void anOddRobotsTxtOrTheStartOfAHugeOneIsObeyed(Way way) throws IOException {
        serve("/robots.txt", way, "text/plain", ROBOTS);
        crawlWild();

        assertThat(reason("/hub")).isEqualTo("robots-txt");
    }

    @Test
    void aLowLimitForPagesDoesNotCutRobotsTxt() throws IOException {
        wild.on("/robots.txt", wire -> wire.head(200).send("#\n".repeat(1000) + ROBOTS));
        fetch = fetch.withLimits(fetch.timeout(), 1000);
        crawlWild();

        assertThat(reason("/hub")).isEqualTo("robots-txt");
    }

    @ParameterizedTest
    @MethodSource(OF + "circling")
    void rfc9309_aRobotsTxtThatRedirectsToNoFileAllowsAll(Way way) throws IOException {
        serve("/robots.txt", way, "text/plain", ROBOTS);
        crawlWild();

        assertThat(paths()).containsExactly("/", "/hub", "/leaf");
    }

    @ParameterizedTest
    @MethodSource({OF + "stalling", OF + "broken"})
    void aSitemapThatDoesNotArriveFailsItsCheck(Way way) throws IOException {
        loseTimeQuickly();

        try {
            assertThat(errorsOfSitemap(way)).extracting(Finding::code).containsExactly(Code.TRUNCATED);
        } catch (IOException outage) {
            assertThat(outage).hasMessageStartingWith(wild.url("/s.xml"));
        }
    }

    @ParameterizedTest
    @MethodSource({OF + "flooding", OF + "circling"})
    void aSitemapWithoutAnEndFailsItsCheck(Way way) throws IOException {
        assertThat(errorsOfSitemap(way)).extracting(Finding::code).containsAnyOf(Code.LIMIT_EXCEEDED, Code.HTTP_ERROR);
    }

    @ParameterizedTest
    @MethodSource(OF + "odd")
    void anOddSitemapIsRead(Way way) throws IOException {
        assertThat(errorsOfSitemap(way)).allMatch(finding -> finding.code() == Code.ENCODING);
    }

    @Test
    void aSitemapThatKeepsComingMayTakeLongerThanOneRequest() throws IOException {
        loseTimeQuickly();
        assertThat(errorsOfSitemap((wire, type, file) -> {
                    wire.head(200, type).send(file);
                    for (int i = 0; i < 20; i++) {
                        wire.send(" ".repeat(20_000));
                        Thread.sleep(50);
                    }
                }))
                .isEmpty();
    }

    @Test
    void aCertificateThatNobodyVouchesForIsNamed() throws IOException {
        HandshakeCertificates own = new HandshakeCertificates.Builder()
                .heldCertificate(new HeldCertificate.Builder()
                        .addSubjectAlternativeName("127.0.0.1")
                        .build())
                .build();
        try (WireSite secure = new WireSite(own.sslContext().getServerSocketFactory())) {
            String root = secure.page("/").url("/").replace("http", "https");
            crawlWild();
            assertThatThrownBy(() -> errorsOf(root + "s.xml")).hasMessageContaining("failed in TLS");
            wild.on("/", wire -> wire.head(301, "Location: " + root));

            assertOutage(root, "failed in TLS");
        }
    }

    @Test
    void aPortThatSpeaksNoTlsIsNamed() throws IOException {
        crawlWild();
        wild.on("/", wire -> wire.head(301, "Location: " + wild.url("/").replace("http", "https")));

        assertOutage("failed in TLS");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 4})
    void aSiteThatAnswersOnly429FromSomeRequestOnIsAnOutage(int answered) throws IOException {
        site.page("/", "/a").page("/a", "/b").page("/b");
        crawl();
        Map<String, String> before = SitemapFiles.digests(out);
        AtomicInteger left = new AtomicInteger(answered);
        site.override(hit -> left.decrementAndGet() < 0 ? TestSite.Reply.status(429) : null);

        assertThatThrownBy(this::crawl)
                .hasMessageContaining("answered 429")
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.kind()).isEqualTo(Failure.Kind.UNAVAILABLE));
        assertThat(SitemapFiles.digests(out)).isEqualTo(before);
        site.override(hit -> null);
        crawl();
        assertThat(paths()).containsExactly("/", "/a", "/b");
    }
}
