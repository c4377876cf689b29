package dev.portolan.builder.source.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.BuildFixture;
import dev.portolan.builder.TestSite.Reply;
import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.pipeline.BuildResult;
import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Sighting;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.SitemapFiles;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What keeps a sitemap whole when the site, or the build, is not. */
class OutagesTest extends BuildFixture {
    private static final String CHALLENGE =
            "<html><title>Just a moment...</title><script>window._cf_chl_opt={}</script></html>";

    private void pages(int count) {
        site.page("/", IntStream.range(0, count).mapToObj(i -> "/p" + i).toArray(String[]::new));
        IntStream.range(0, count).forEach(i -> site.page("/p" + i));
    }

    static Stream<Reply> passingFailures() {
        return Stream.of(
                Reply.status(500),
                Reply.status(503),
                Reply.status(429),
                Reply.status(401),
                Reply.status(403),
                Reply.status(0),
                Reply.html(CHALLENGE),
                new Reply(404, "text/html", CHALLENGE.getBytes(UTF_8)));
    }

    @ParameterizedTest
    @MethodSource("passingFailures")
    void aFailingPageAndAllBehindItStayForTheGracePeriod(Reply failure) throws IOException {
        site.page("/", "/hub").page("/hub", "/leaf").page("/leaf");
        crawl();
        String before = Files.readString(out.resolve("sitemap.xml"));
        site.on("/hub", failure);

        for (int days : List.of(1, 1, 5)) {
            now = now.plus(Duration.ofDays(days));
            crawl();
            assertThat(out.resolve("sitemap.xml")).hasContent(before);
        }
        crawlNextDay();
        assertThat(paths()).containsExactly("/", "/leaf");
    }

    @Test
    void aCleanJobGivesTheSameGrace() throws IOException {
        site.page("/", "/hub").page("/hub", "/leaf").page("/leaf");
        crawl();
        site.on("/hub", Reply.html(CHALLENGE));
        for (int day = 1; day <= 8; day++) {
            state = temp.resolve("state" + day);
            crawlNextDay();
            assertThat(paths()).isEqualTo(day <= 7 ? List.of("/", "/hub", "/leaf") : List.of("/", "/leaf"));
            assertThat(warnings).anyMatch(warning -> warning.contains("To let the crawler in"));
        }
    }

    @Test
    void goneAndNoindexRemoveAtOnceAndUnlinkedAfterTwoCrawls() throws IOException {
        site.page("/", "/404x", "/410x", "/hidden", "/unlinked")
                .page("/404x")
                .page("/410x")
                .page("/hidden")
                .page("/unlinked");
        crawl();
        site.page("/", "/410x", "/hidden")
                .on("/404x", Reply.status(404))
                .on("/410x", Reply.status(410))
                .on("/hidden", Reply.html("<meta name=robots content=none>"));

        assertThat(crawlNextDay().build().counts().removed()).isEqualTo(3);
        assertThat(paths()).containsExactly("/", "/unlinked");
        crawlNextDay();
        assertThat(paths()).containsExactly("/");
        assertThat(reason("/unlinked")).isEqualTo("unlinked");
    }

    @Test
    void aSiteThatDiesLeavesTheOldSitemapAndTheNextBuildResumes() throws IOException {
        pages(60);
        crawl();
        Map<String, String> before = SitemapFiles.digests(out);
        pages(200);
        AtomicInteger left = new AtomicInteger(120);
        site.override(hit -> left.decrementAndGet() < 0 ? Reply.status(0) : null);

        assertThatThrownBy(this::crawl)
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.kind()).isEqualTo(Failure.Kind.UNAVAILABLE));
        assertThat(SitemapFiles.digests(out)).isEqualTo(before);

        site.override(hit -> null).takeHits();
        crawl();
        assertThat(paths()).hasSize(201);
        assertThat(site.takeHits()).hasSizeLessThan(110);
    }

    @Test
    void progressIsDroppedWhenSettingsChangeAndRevalidatedAfterADay() throws IOException {
        pages(50);
        for (boolean sameSettings : List.of(true, false)) {
            AtomicInteger left = new AtomicInteger(40);
            site.override(hit -> left.decrementAndGet() < 0 ? Reply.status(502) : null);
            assertThatThrownBy(this::crawl).hasMessageContaining("stopped answering");
            site.override(hit -> null).takeHits();
            now = now.plus(Duration.ofHours(sameSettings ? 25 : 1));

            crawl(settings().fetch(sameSettings ? fetch : fetch.withUserAgent("Other")));

            assertThat(site.takePaths()).contains("/p0", "/p1", "/p2");
        }
    }

    @Test
    void aCachedHomePageDoesNotHideAnOutage() {
        pages(40);
        site.override(hit -> hit.path().startsWith("/p") ? Reply.status(502) : null);
        assertThatThrownBy(this::crawl).hasMessageContaining("too much of the site failed");
        assertThat(out).doesNotExist();
    }

    @Test
    void aSiteThatIsDownOrWhoseRobotsTxtFailsIsNotCrawled() {
        site.page("/").on("/robots.txt", Reply.status(503));
        assertThatThrownBy(this::crawl).hasMessageContaining("robots.txt answered 503");
        site.close();
        assertThatThrownBy(this::crawl).hasMessageContaining("refused the connection");
    }

    @Test
    void losingOverThirtyPercentIsRefusedUntilAllowed() throws IOException {
        pages(49);
        crawl();
        Map<String, String> before = SitemapFiles.digests(out);
        IntStream.range(0, 16).forEach(i -> site.on("/p" + i, Reply.status(404)));

        for (int attempt = 0; attempt < 2; attempt++) {
            assertThat(crawlNextDay().refusal())
                    .contains("16 of the 50", "not-found", site.url("/p0"), "--allow-shrink");
            assertThat(SitemapFiles.digests(out)).isEqualTo(before);
        }
        assertThat(crawlNextDay(Option.ALLOW_SHRINK).refusal()).isNull();
        assertThat(crawlNextDay().refusal()).isNull();
        assertThat(paths()).hasSize(34);
    }

    @Test
    void smallLossesAddUp() throws IOException {
        pages(49);
        crawl();
        IntStream.range(0, 15).forEach(i -> site.on("/p" + i, Reply.status(404)));
        assertThat(crawlNextDay().refusal()).isNull();
        site.on("/p20", Reply.status(404));
        assertThat(crawlNextDay().refusal()).contains("from 50 within the last 7 builds");
    }

    @Test
    void addressesWithTooFewVisitorsExcuseNoLoss() throws IOException {
        Source strays = (settings, listener) -> context -> {
            for (int i = 0; i < 100; i++) {
                context.sightings()
                        .add(new Sighting.Visited(
                                Url.parse(site.url("/stray" + i)),
                                0.1,
                                new Skip(SkipReason.FEW_VISITORS, "has had 1 visitor")));
            }
        };
        pages(49);
        crawl();
        IntStream.range(0, 15).forEach(i -> site.on("/p" + i, Reply.status(404)));
        crawlNextDay();
        site.on("/p20", Reply.status(404));
        assertThat(build(settings(), new CrawlSource(site.url("/")), strays).refusal())
                .contains("from 50");
    }

    @Test
    void aDryRunAltersNothing() throws IOException {
        pages(3);
        assertThat(crawl(Option.DRY_RUN, Option.ROBOTS).build().counts().added())
                .isEqualTo(4);
        assertThat(temp).isEmptyDirectory();
        crawl();
        Map<String, String> before = SitemapFiles.digests(temp);
        pages(4);

        BuildResult result = crawlNextDay(Option.DRY_RUN);

        assertThat(result.changes().added()).containsExactly(site.url("/p3"));
        assertThat(result.changes().changed()).containsExactly(site.url("/"));
        assertThat(SitemapFiles.digests(temp)).isEqualTo(before);
    }

    @Test
    void aSecondBuildAtOnceIsTurnedAway() throws IOException {
        site.page("/");
        try (SiteState held = SiteState.open(state)) {
            assertThatThrownBy(this::crawl)
                    .hasMessageContaining("another build")
                    .hasMessageContaining(held.folder().toString());
        }
        assertThat(crawl().build().published()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "site.db,0,damaged",
        "site.db,60,newer",
        "snapshots/1.snapshot,20,damaged",
        "snapshots/1.snapshot,5,newer",
        "site.db,-1,damaged",
        "snapshots/1.snapshot,-1,damaged"
    })
    void damagedOrNewerStateIsNamedAndLeftAsItIs(String name, int offset, String word) throws IOException {
        site.page("/");
        crawl();
        byte[] bytes = Files.readAllBytes(state.resolve(name));
        bytes[Math.max(0, offset)] ^= 0x55;
        Files.write(state.resolve(name), offset < 0 ? new byte[0] : bytes);
        Map<String, String> before = SitemapFiles.digests(temp);

        assertThatThrownBy(this::crawl)
                .isInstanceOf(Failure.class)
                .hasMessageContaining(word)
                .hasMessageContaining(name);
        assertThat(SitemapFiles.digests(temp)).isEqualTo(before);
    }
}
