package dev.portolan.builder.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.BuildFixture;
import dev.portolan.builder.TestSite;
import dev.portolan.builder.TestSite.Reply;
import dev.portolan.builder.page.PageReader;
import dev.portolan.builder.pipeline.Pipeline;
import dev.portolan.builder.rank.Priorities;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Sighting;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.state.Basis;
import dev.portolan.builder.state.Place;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.SitemapFiles;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.PublishedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** lastmod, changefreq and priority over many builds. */
class DatesTest extends BuildFixture {
    private static final String OLD = "Tue, 04 Mar 2025 10:30:00 GMT";

    /** Serves a page as a theme would, with all that must not count as content marked by the deploy's number. */
    private void deploy(int deploy, String path, String content) {
        site.on(path, Reply.html("""
                <!doctype html><html><head><title>Title</title><meta name=csrf-token content=t%1$s><link rel=stylesheet href=/s.%1$s.css>
                <script nonce=n%1$s>var build = %1$s</script></head><body><!-- build %1$s -->
                <header>Offer %1$s</header><nav><a href=/>Home</a><a href=/a>a</a><a href=/b>b</a><a href=/c>c</a>%1$s</nav>
                <div class=content><img src="/hero.a%1$s1b9c3f.png?v=%1$s"><form><input name=token value=%1$s></form>%2$s<p>Posted %1$s hours ago</p>
                <div class=related-posts><a href=/a?%1$s rel=nofollow>Story %1$s</a></div></div>
                <aside>Popular %1$s</aside><footer>Built %1$s</footer></body></html>""".formatted(String.valueOf(deploy), content)));
    }

    private void deployAll(int deploy) {
        Stream.of("/", "/a", "/b", "/c")
                .forEach(path -> deploy(deploy, path, "<p>The text of " + path + ". A second sentence.</p>"));
    }

    private void forgetState() {
        state = temp.resolve("state-" + now.getEpochSecond());
    }

    @Test
    void aRedeployChangesNoByteAndAnEditedSentenceChangesOneDate() throws IOException {
        deployAll(1);
        crawl();
        assertThat(values("lastmod")).isEmpty();
        Map<String, String> first = SitemapFiles.digests(out);

        deployAll(2);
        assertThat(crawlNextDay().build().files()).noneMatch(PublishedFile::changed);
        assertThat(SitemapFiles.digests(out)).isEqualTo(first);

        deploy(3, "/b", "<p>The text of /b. An edited sentence.</p>");
        assertThat(crawlNextDay().build().counts().changed()).isEqualTo(1);
        String edited = now.toString();
        crawlNextDay();
        assertThat(values("lastmod")).isEqualTo(Map.of("/b", edited));
        assertThat(((Verdict.Listed) explain("/b").verdict()).dateBasis()).isEqualTo(Basis.CHANGE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<title>%s</title>",
                "<meta name=description content=%s>",
                "<a href=/%s rel=external>x</a>",
                "<img src=/%s.png>",
                "<script type=application/ld+json>{\"@type\":\"Product\",\"offers\":{\"availability\":\"%s\"}}</script>",
                "<meta itemprop=price content=%s>"
            })
    void eachPartOfTheContentCounts(String part) throws IOException {
        site.on("/", Reply.html(part.formatted("one") + "<p>Text"));
        crawl();
        site.on("/", Reply.html(part.formatted("two") + "<p>Text"));
        crawlNextDay();
        assertThat(values("lastmod")).isEqualTo(Map.of("/", now.toString()));
    }

    @Test
    void aNewUnmarkedFooterOnEveryPageChangesNoDate() throws IOException {
        String[] pages = {"/", "/a", "/b", "/c", "/d", "/e", "/f"};
        Stream.of(pages)
                .forEach(path ->
                        site.on(path, Reply.html("<p>About " + path + TestSite.anchors(pages) + "<p>Since 2025")));
        crawl();
        Stream.of(pages)
                .forEach(path -> site.on(
                        path,
                        Reply.html("<p>" + (path.equals("/f") ? "More about " : "About ") + path
                                + TestSite.anchors(pages) + "<p>Since 2026")));
        crawlNextDay();
        crawlNextDay();
        assertThat(values("lastmod")).containsOnlyKeys("/f");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatDiffersBetweenTwoFetchesIsIgnored(boolean keepsState) throws IOException {
        AtomicInteger visitor = new AtomicInteger();
        AtomicReference<String> text = new AtomicReference<>("It costs 5 pounds.");
        site.on(
                "/",
                hit -> Reply.html(TestSite.document(
                        "Home", "", "<p>" + text.get() + " You are visitor " + visitor.incrementAndGet() + ".</p>")));
        List<Long> changed = new ArrayList<>();
        for (String next :
                List.of(text.get(), text.get(), text.get(), "It costs 6 pounds.", "It costs 6 pounds.", "", "")) {
            text.set(next);
            if (!keepsState) {
                forgetState();
            }
            changed.add(crawlNextDay().build().counts().changed());
        }
        assertThat(changed).containsExactly(0L, 0L, 0L, 1L, 0L, 1L, 0L);
    }

    @Test
    void thePagesOwnDateWinsUnlessItIsInTheFutureOrTheRequests() throws IOException {
        BiConsumer<String, String> stating = (path, date) -> site.on(
                path,
                Reply.html(TestSite.document(
                        path,
                        "<script type=application/ld+json>{\"@graph\":[{\"@type\":\"Article\",\"dateModified\":\""
                                + date + "\"}]}</script>",
                        "Text")));
        site.page("/", "/day", "/offset", "/zoneless", "/future", "/now", "/meta")
                .on(
                        "/meta",
                        Reply.html("<meta property=article:modified_time content=2025-01-02T03:04:05Z>Text")
                                .with("Last-Modified", OLD));
        stating.accept("/day", "2025-03-04");
        stating.accept("/offset", "2025-03-04T10:30+0200");
        stating.accept("/zoneless", "2025-03-04 10:30:00");
        stating.accept("/future", "2999-01-01");
        site.on("/now", hit -> Reply.html("<meta property=article:modified_time content=" + Instant.now() + ">Text"));

        crawlNextDay();

        assertThat(values("lastmod"))
                .isEqualTo(Map.of(
                        "/day",
                        "2025-03-04",
                        "/offset",
                        "2025-03-04T10:30:00+02:00",
                        "/zoneless",
                        "2025-03-04",
                        "/meta",
                        "2025-01-02T03:04:05Z"));
    }

    @Test
    void lastModifiedIsBelievedUnlessItIsTheRequestsOrTheDeploys() throws IOException {
        String[] deployed = {"/a", "/b", "/c", "/d", "/e"};
        Stream.of(deployed)
                .forEach(path -> site.on(
                        path,
                        Reply.html(TestSite.html(path, "/own", "/dynamic"))
                                .with("Last-Modified", "Fri, 01 Aug 2025 08:00:00 GMT")));
        site.page("/", deployed)
                .on("/own", Reply.html(TestSite.html("own")).with("Last-Modified", OLD))
                .on(
                        "/dynamic",
                        hit -> Reply.html("Text")
                                .with(
                                        "Last-Modified",
                                        DateTimeFormatter.RFC_1123_DATE_TIME.format(
                                                ZonedDateTime.now(ZoneOffset.UTC))));

        crawlNextDay();

        assertThat(values("lastmod")).isEqualTo(Map.of("/own", "2025-03-04T10:30:00Z"));
    }

    @Test
    void onePageThatIsOnlyVerifiedCannotShowItsTimeToBeItsOwn() throws IOException {
        site.on("/a", Reply.html("Text").with("Last-Modified", OLD));
        Source list = (settings, listener) -> context ->
                context.sightings().add(new Sighting.Claimed(Entry.of(site.url("/a")), "", Place.of("list")));

        Pipeline.build(settings(Option.VERIFY).baseUrl(Url.parse(site.url("/"))).build(), List.of(list), warnings::add);

        assertThat(site.takePaths()).contains("/a");
        assertThat(paths()).containsExactly("/a");
        assertThat(values("lastmod")).isEmpty();
    }

    @Test
    void aCleanJobKeepsDatesByThePublishedFingerprints() throws IOException {
        deployAll(1);
        crawl();
        deploy(1, "/a", "Edited");
        crawlNextDay();
        String edited = now.toString();
        try (TestSite cdn = new TestSite()) {
            Path published = out;
            cdn.otherwise(hit -> {
                try {
                    return new Reply(
                            200,
                            "",
                            Files.readAllBytes(published.resolve(hit.path().substring(1))));
                } catch (IOException e) {
                    return null;
                }
            });
            deploy(2, "/b", "Edited too");
            now = now.plus(Duration.ofDays(1));
            forgetState();
            out = temp.resolve("clean");

            crawl(settings().fetch(fetch.withHeader("X-Token", "secret")).previous(cdn.url("/sitemap.xml")));

            assertThat(values("lastmod")).isEqualTo(Map.of("/a", edited, "/b", now.toString()));
            assertThat(cdn.takeHits()).allMatch(hit -> hit.header("X-Token").isEmpty());
        }
        Files.delete(out.resolve(FingerprintFile.NAME));
        now = now.plus(Duration.ofDays(1));
        forgetState();
        crawl();
        assertThat(values("lastmod")).isEmpty();
    }

    @Test
    void aPreviousSitemapMayBeAbsentButNotWithheld() throws IOException {
        deployAll(1);
        try (TestSite cdn = new TestSite()) {
            cdn.otherwise(hit -> Reply.status(Integer.parseInt(hit.path().substring(1, 4))));

            assertThatThrownBy(() -> crawl(settings().previous(cdn.url("/403.xml"))))
                    .hasMessageContainingAll("--previous", "403");
            assertThat(out.resolve("sitemap.xml")).doesNotExist();

            for (String absent : List.of("/404.xml", "/410.xml")) {
                crawl(settings().previous(cdn.url(absent)));
                assertThat(Files.deleteIfExists(out.resolve("sitemap.xml"))).isTrue();
            }
        }
    }

    @Test
    void newFingerprintsBesideTheOldSitemapHideNoChange() throws IOException {
        deployAll(1);
        crawl();
        deploy(1, "/a", "Edited");
        crawlNextDay();
        byte[] old = Files.readAllBytes(out.resolve("sitemap.xml"));
        deploy(1, "/a", "Edited again");
        crawlNextDay();
        Files.write(out.resolve("sitemap.xml"), old);
        forgetState();
        crawlNextDay();

        assertThat(values("lastmod")).isEqualTo(Map.of("/a", now.toString()));
    }

    @Test
    void aChangeOfMethodChangesNoDate() throws IOException {
        site.on("/", Reply.html("One").with("Last-Modified", OLD));
        crawl();
        Path file = out.resolve(FingerprintFile.NAME);
        Files.writeString(file, Files.readString(file).replace("method " + PageReader.VERSION, "method 999"));
        site.on("/", Reply.html("What another method makes of it"));
        forgetState();

        assertThat(crawlNextDay().build().counts().changed()).isZero();
        assertThat(values("lastmod")).containsEntry("/", "2025-03-04T10:30:00Z");
    }

    @Test
    void anotherToolsDatesAreKeptAndItsUrlsBecomeLastingSeeds() throws IOException {
        String dead = IntStream.range(0, 30)
                .mapToObj(i -> "<url><loc>" + site.url("/dead" + i) + "</loc></url>")
                .collect(Collectors.joining());
        String theirs = "<urlset><url><loc>" + site.url("/orphan") + "</loc><lastmod>2020-05-06</lastmod></url>" + dead
                + "</urlset>";
        Files.writeString(Files.createDirectories(out).resolve("sitemap.xml"), theirs);
        site.page("/").page("/orphan", "/child").page("/child");

        assertThat(crawl().refusal()).isNull();
        assertThat(state.resolve("replaced/1-sitemap.xml")).hasContent(theirs);
        for (int day = 0; day < 4; day++) {
            if (day >= 2) {
                forgetState();
            }
            crawlNextDay();
            assertThat(paths()).containsExactly("/", "/child", "/orphan");
            assertThat(values("lastmod")).isEqualTo(Map.of("/orphan", "2020-05-06"));
        }
    }

    @Test
    void aSecondCrawlAsksOnlyWhetherPagesChangedAndSeesAHeaderGo() throws IOException {
        site.page("/", "/a", "/hidden")
                .on("/a", Reply.html(TestSite.html("a", "/b")).with("ETag", "\"1\""))
                .page("/b")
                .on("/hidden", Reply.html("Text").with("ETag", "\"2\"").with("X-Robots-Tag", "noindex"));
        crawl();
        site.takeHits();
        site.on("/hidden", Reply.html("Text").with("ETag", "\"2\""));

        crawlNextDay();

        assertThat(site.takeHits())
                .filteredOn(hit -> hit.path().equals("/a"))
                .extracting(hit -> hit.header("If-None-Match"))
                .containsExactly("\"1\"");
        assertThat(paths()).containsExactly("/", "/a", "/b", "/hidden");
    }

    @Test
    void changefreqIsLearnedOnceThereIsEnoughHistory() throws IOException {
        site.page("/", "/daily", "/weekly");
        for (int day = 0; day <= 22; day++) {
            site.on("/daily", Reply.html("Day " + day)).on("/weekly", Reply.html("Week " + day / 7));
            crawlNextDay();
            if (day == 2) {
                assertThat(values("changefreq")).isEmpty();
            }
        }
        assertThat(values("changefreq")).isEqualTo(Map.of("/daily", "daily", "/weekly", "weekly"));
        now = now.plus(Duration.ofDays(80));
        assertThat(crawlNextDay().build().counts().changed()).isZero();
        assertThat(values("changefreq")).containsEntry("/", "yearly");
        crawl(Option.NO_CHANGEFREQ, Option.NO_PRIORITY);
        assertThat(out.resolve("sitemap.xml")).content().doesNotContain("changefreq", "priority");
    }

    @Test
    void theHomePageLeadsAndAnArticleOutranksItsIndexAndTheLegalNotice() throws IOException {
        BiConsumer<String, String> themed = (path, main) -> site.on(
                path,
                Reply.html("<nav><a href=/>Home</a><a href=/blog/>Blog</a></nav><main>" + main
                        + "</main><footer><a href=/legal>Legal</a></footer>"));
        String[] articles = IntStream.range(0, 8).mapToObj(i -> "/posts/" + i).toArray(String[]::new);
        themed.accept("/", "Welcome to the site and to its <a href=/blog/>blog</a>.");
        themed.accept("/blog/", TestSite.anchors(articles));
        themed.accept("/legal", "The small print.");
        Stream.of(articles)
                .forEach(path ->
                        themed.accept(path, "Long enough prose. ".repeat(9) + TestSite.anchors("/blog/", "/posts/0")));

        crawl();

        Map<String, String> priority = values("priority");
        assertThat(priority.values()).allMatch(value -> value.matches("0\\.[1-9]|1\\.0"));
        assertThat(priority).containsEntry("/", "1.0");
        assertThat(List.of("/legal", "/blog/", "/posts/5", "/posts/0", "/").stream()
                        .map(priority::get))
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource({"0.66,0.6,0.6", "0.70,0.6,0.7", "0.66,,0.7", "0.6,0.5,0.6"})
    void aLearnedPriorityMovesOnlyOnAClearShift(double exact, Double published, double expected) {
        assertThat(Priorities.settle(exact, published)).isEqualTo(expected);
    }
}
