package dev.portolan.builder.source.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.BuildFixture;
import dev.portolan.builder.TestSite;
import dev.portolan.builder.TestSite.Reply;
import dev.portolan.builder.pipeline.BuildResult;
import dev.portolan.builder.rules.PathFilter;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.settings.Option;
import dev.portolan.protocol.SitemapFiles;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which pages a crawl lists, and why it leaves out the others. */
class CrawlRulesTest extends BuildFixture {
    private static Reply withHead(String title, String head, String... links) {
        return Reply.html(TestSite.document(title, head, title + TestSite.anchors(links)));
    }

    private static String canonical(String href) {
        return "<link rel=canonical href='" + href + "'>";
    }

    @Test
    void listsOnlyLiveIndexableCanonicalPagesAndFollowsTheRest() throws Exception {
        site.page(
                        "/",
                        "/gone",
                        "/moved",
                        "/meta",
                        "/header",
                        "/copy",
                        "/linked-copy",
                        "/stub",
                        "/data",
                        "/a.zip",
                        "https://other.example/",
                        "mailto:a@example.com",
                        "http://bad host/")
                .on("/moved", Reply.redirect("/target"))
                .on("/meta", withHead("meta", "<meta content='NOINDEX, follow' name='ROBOTS'>", "/behind-noindex"))
                .on("/header", Reply.html(TestSite.html("header")).with("X-Robots-Tag", "googlebot: noindex"))
                .on("/copy", withHead("copy", canonical("/original"), "/behind-copy"))
                .on(
                        "/linked-copy",
                        Reply.html(TestSite.html("x"))
                                .with("Link", "</style.css>; rel=preload, </original>; rel=\"canonical\""))
                .on("/stub", withHead("stub", "<meta http-equiv=Refresh content=\"0; URL='/refreshed'\">"))
                .on("/data", new Reply(200, "application/json", "{}".getBytes(UTF_8)));
        List.of("/target", "/behind-noindex", "/original", "/behind-copy", "/refreshed")
                .forEach(site::page);

        BuildResult result = crawl();

        assertThat(paths())
                .containsExactly("/", "/behind-copy", "/behind-noindex", "/original", "/refreshed", "/target");
        assertThat(result.build().counts().skipped())
                .isEqualTo(Map.of(
                        SkipReason.NOT_FOUND,
                        1L,
                        SkipReason.REDIRECT,
                        2L,
                        SkipReason.NOINDEX,
                        2L,
                        SkipReason.NOT_CANONICAL,
                        2L,
                        SkipReason.NOT_HTML,
                        2L,
                        SkipReason.INVALID_URL,
                        1L));
        assertThat(explain("/gone").verdict().place()).hasToString(site.url("/"));
        assertThat(explain("/behind-copy").linkedFrom()).containsExactly(Url.parse(site.url("/copy")));
        assertThat(reason("/nowhere")).isEqualTo("never-seen");
        assertThat(reason("https://other.example/")).isEqualTo("out-of-scope");
        assertThat(site.takePaths()).doesNotHaveDuplicates().doesNotContain("/a.zip");
        SitemapFiles.assertPassesSchemas(out);
    }

    @Test
    void spellingsOfOnePageAppearOnceAndEqualPagesAtOtherPathsStay() throws IOException {
        Reply home = Reply.html(TestSite.html(
                "home",
                "/index.html",
                "/a",
                "/a/",
                "/b/index.html",
                "/c?utm_source=x&id=1",
                "/c?id=1#top",
                "/c?id=2",
                "/d;jsessionid=AB12?PHPSESSID=f00",
                "/twin",
                "/café",
                "/caf%C3%A9",
                "/e",
                "/e/"));
        Reply same = Reply.html(TestSite.html("same"));
        site.on("/", home)
                .on("/index.html", home)
                .page("/caf%C3%A9")
                .on("/e", Reply.html(TestSite.html("apples")))
                .on("/e/", Reply.html(TestSite.html("pears")));
        List.of("/a", "/a/", "/b/", "/b/index.html", "/c?id=1", "/c?id=2", "/d", "/twin")
                .forEach(path -> site.on(path, same));

        crawl();

        assertThat(paths())
                .containsExactly("/", "/a", "/b/", "/c?id=1", "/c?id=2", "/caf%C3%A9", "/d", "/e", "/e/", "/twin");
        assertThat(reason("/index.html")).isEqualTo("duplicate");
        assertThat(reason("/c?id=1&gclid=5")).isEqualTo("duplicate");
        Map<String, String> first = SitemapFiles.digests(out);
        for (int day = 0; day < 3; day++) {
            crawlNextDay();
            assertThat(SitemapFiles.digests(out)).isEqualTo(first);
        }
    }

    @Test
    void anIndexFileStaysWhereItsFolderIsNotThatPage() throws IOException {
        site.page("/", "/a/index.html", "/b/index.php")
                .page("/a/index.html")
                .page("/b/index.php")
                .on("/b/", Reply.html(TestSite.html("a directory listing", "/b/secret")));

        assertThat(crawl().build().counts().skipped()).isEmpty();
        assertThat(paths()).containsExactly("/", "/a/index.html", "/b/index.php");
    }

    @Test
    void aCanonicalThatRedirectsBackIsThePagesOwn() throws IOException {
        site.page("/", "/a/").on("/a/", withHead("a", canonical("/a"))).on("/a", Reply.redirect("/a/"));
        crawl();
        assertThat(paths()).containsExactly("/", "/a/");
    }

    @Test
    void findsLinksInBaseFramesMapsAndHreflangButNotThroughNofollow() throws IOException {
        site.on(
                        "/",
                        Reply.html(
                                TestSite.document(
                                        "home",
                                        "<link rel=alternate hreflang=fr href=/fr>",
                                        "<a href=/a/b>b</a><a rel='ugc NoFollow' href=/hidden>h</a><a href=/closed>c</a><iframe src=/frames></iframe><map><area href=/area></map>")))
                .on("/a/b", withHead("b", "<base href=/>", "a/c"))
                .on("/frames", Reply.html("<html><frameset><frame src=/framed></frameset></html>"))
                .on("/closed", withHead("closed", "<meta name=robots content=nofollow>", "/behind"));
        List.of("/fr", "/a/c", "/framed", "/area", "/hidden", "/behind").forEach(site::page);

        crawl();

        assertThat(paths()).containsExactly("/", "/a/b", "/a/c", "/area", "/closed", "/fr", "/framed", "/frames");
        assertThat(reason("/hidden")).isEqualTo("nofollow");
        assertThat(site.takePaths()).doesNotContain("/a/a/c", "/hidden", "/behind");
    }

    @Test
    void linksThatActAreNeverRequested() throws IOException {
        String[] acting = {
            "/?add-to-cart=7",
            "/post?replytocom=3",
            "/logout",
            "/account/sign_out/",
            "/wp-login.php?action=logout",
            "/cart/add/5"
        };
        site.page(
                        "/",
                        Stream.concat(Stream.of(acting), Stream.of("/help/how-to-logout", "/docs/logout.html"))
                                .toArray(String[]::new))
                .page("/help/how-to-logout")
                .page("/docs/logout.html");

        crawl();

        assertThat(site.takePaths()).doesNotContain(acting);
        assertThat(paths()).containsExactly("/", "/docs/logout.html", "/help/how-to-logout");
    }

    @Test
    void obeysRobotsTxtForUsAndListsNothingClosedToGooglebot() throws IOException {
        site.on(
                        "/robots.txt",
                        Reply.text(
                                "\uFEFFUser-agent: *\nDisallow: /private\nDisallow: /index.html\n\nUser-agent: Googlebot\nDisallow: /no-google\n"))
                .page("/", "/private/a", "/no-google")
                .page("/private/a")
                .page("/no-google", "/through")
                .page("/through");

        crawl();

        assertThat(paths()).containsExactly("/", "/through");
        assertThat(List.of(reason("/private/a"), reason("/no-google"))).containsOnly("robots-txt");
        assertThat(site.takePaths()).doesNotContain("/private/a");
    }

    @Test
    void documentsAreListedOnRequestAndNeverDownloaded() throws IOException {
        Reply pdf = new Reply(200, "application/pdf", new byte[100]);
        site.page("/", "/a.pdf", "/hidden.pdf", "/wiki/File:Map.png")
                .on("/a.pdf", pdf)
                .on("/hidden.pdf", new Reply(200, "application/pdf", new byte[1]).with("X-Robots-Tag", "noindex"))
                .page("/wiki/File:Map.png");

        crawl();
        assertThat(paths()).containsExactly("/", "/wiki/File:Map.png");
        crawl(Option.DOCUMENTS);
        assertThat(paths()).containsExactly("/", "/a.pdf", "/wiki/File:Map.png");
        assertThat(site.takeHits())
                .filteredOn(hit -> hit.path().endsWith(".pdf"))
                .extracting(TestSite.Hit::method)
                .containsOnly("HEAD");
    }

    @Test
    void includeStillFollowsLinksAndExcludeFetchesNothing() throws IOException {
        site.page("/", "/blog/", "/about")
                .page("/blog/", "/blog/a", "/blog/drafts/b")
                .page("/about")
                .page("/blog/a")
                .page("/blog/drafts/b");

        crawl(settings().filter(new PathFilter(List.of("/blog/**"), List.of("re:/drafts/"))));

        assertThat(paths()).containsExactly("/blog/", "/blog/a");
        assertThat(site.takePaths()).doesNotContain("/blog/drafts/b");
    }

    @Test
    void staysUnderTheStartFolderWhichARedirectNeverNarrows() throws IOException {
        site.on("/docs/", Reply.redirect("/docs/en/"))
                .page("/docs/en/", "/docs/de/", "/shop")
                .page("/docs/de/")
                .page("/shop");

        build(settings(), new CrawlSource(site.url("/docs/")));

        assertThat(paths()).containsExactly("/docs/de/", "/docs/en/");
        assertThat(reason("/shop")).isEqualTo("out-of-scope");
    }

    @Test
    void adoptsTheHostOfTheStartsRedirectAndKeepsCredentialsFromIt() throws IOException {
        try (TestSite old = new TestSite()) {
            old.otherwise(hit -> Reply.redirect(site.url(hit.path())));
            site.page("/", old.url("/a")).page("/a");
            fetch = fetch.withHeader("X-Token", "s3cret");

            build(settings(), new CrawlSource(old.url("/").replace("//", "//me:hunter2@")));

            assertThat(SitemapFiles.urls(out)).containsExactly(site.url("/"), site.url("/a"));
            assertThat(notes).anyMatch(note -> note.contains("redirects to " + site.url("")));
            assertThat(old.takeHits())
                    .allMatch(hit -> hit.header("Authorization").startsWith("Basic ")
                            && hit.header("X-Token").equals("s3cret"));
            assertThat(site.takeHits())
                    .allMatch(hit -> hit.header("Authorization").isEmpty()
                            && hit.header("X-Token").isEmpty());
        }
        try (Stream<Path> files = Files.walk(temp)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("hunter2", "s3cret");
            }
        }
    }

    @Test
    void keepsOnlyTheStartsCookiesAndAsksForNoLanguage() throws IOException {
        site.on("/", Reply.html(TestSite.html("home", "/fr")).with("Set-Cookie", "consent=1; Path=/"))
                .on("/fr", Reply.html(TestSite.html("fr", "/last")).with("Set-Cookie", "lang=fr; Path=/"))
                .page("/last");

        crawl();

        TestSite.Hit last = site.takeHits().stream()
                .filter(hit -> hit.path().equals("/last"))
                .findFirst()
                .orElseThrow();
        assertThat(last.header("Cookie")).isEqualTo("consent=1");
        assertThat(last.header("Accept-Language")).isEmpty();
    }

    @Test
    void stagingIsPublishedUnderThePublicAddressAndItsRules() throws IOException {
        try (TestSite live = new TestSite()) {
            live.on("/robots.txt", Reply.text("User-agent: *\nDisallow: /internal\n"));
            site.on("/robots.txt", Reply.text("User-agent: *\nDisallow: /\n"))
                    .otherwise(hit -> hit.path().contains("404")
                            ? null
                            : Reply.html(TestSite.document(
                                            hit.path(),
                                            canonical(live.url(hit.path())),
                                            "<img src='" + site.url(hit.path()) + "x.png'>"
                                                    + TestSite.anchors(live.url("/a"), site.url("/b"), "/internal")))
                                    .with("X-Robots-Tag", "noindex"));

            assertThat(crawl(settings().baseUrl(Url.parse(live.url("/")))).refusal())
                    .contains("robots.txt", "--staging");
            crawl(settings(Option.STAGING, Option.IMAGES, Option.ROBOTS).baseUrl(Url.parse(live.url("/"))));

            assertThat(SitemapFiles.urls(out)).containsExactly(live.url("/"), live.url("/a"), live.url("/b"));
            assertThat(values("image")).containsEntry("/a", live.url("/ax.png"));
            assertThat(out.resolve("robots.txt"))
                    .hasContent("User-agent: *\nDisallow: /internal\nSitemap: " + live.url("/sitemap.xml"));
            assertThat(live.takePaths()).containsOnly("/robots.txt");
            assertThat(reason(site.url("/a"))).isEqualTo("listed");
        }
    }

    @Test
    void refusesAnEmptySitemapAndNamesTheCause() throws IOException {
        site.on("/", withHead("home", "<meta name=robots content=noindex>"));
        assertThat(crawl().refusal()).contains("noindex");
        site.on("/", withHead("home", canonical("https://www.example.com/")));
        assertThat(crawl().refusal()).contains("--base-url https://www.example.com");
        site.on(
                "/",
                Reply.html(
                        "<title>App</title><div id=root></div><noscript>Enable JavaScript</noscript><script src=/app.js></script>"));
        assertThat(crawl().refusal()).contains("JavaScript");
        assertThat(out).doesNotExist();
    }

    @Test
    void aOnePageSiteWithScriptsIsListedWithAWarning() throws IOException {
        site.on("/", Reply.html("<p>Hello</p><script src=/menu.js></script>"));
        crawl();
        assertThat(paths()).containsExactly("/");
        assertThat(warnings).singleElement().asString().contains("JavaScript");
    }

    @Test
    void aCrawledFolderStandsForTheBaseUrlsOnlyOnAnotherHost() throws IOException {
        site.page("/", "a").page("/a");
        crawl(settings().baseUrl(Url.parse(PUBLIC + "/manual")));
        assertThat(paths()).containsExactly("/manual/", "/manual/a");
        assertThatThrownBy(() -> crawl(settings().baseUrl(Url.parse(site.url("/manual/")))))
                .hasMessageContaining("is not within");
    }

    @Test
    void aCanonicalThatIsNoWebAddressIsIgnoredWithOneWarning() throws IOException {
        site.on("/", withHead("home", canonical("file:///docs/index.html"), "/a"))
                .on("/a", withHead("a", canonical("file:///docs/a.html")));
        crawl();
        assertThat(paths()).containsExactly("/", "/a");
        assertThat(warnings).singleElement().asString().contains("canonical", "2 pages");
    }

    @Test
    void errorPagesAndRouteTemplatesStayOut() throws IOException {
        site.page("/", "/404", "/post/[id]", "/issues/404", "/sorry", "/about-404")
                .page("/404")
                .page("/post/%5Bid%5D")
                .page("/issues/404")
                .on("/sorry", Reply.html(TestSite.html("Page not found | Shop")))
                .on("/about-404", Reply.html(TestSite.html("How to mend a 404 Not Found error")));
        crawl();
        assertThat(paths()).containsExactly("/", "/about-404", "/issues/404");
    }

    @Test
    void aSitemapElsewhereNeedsTheSitesRobotsTxtToNameIt() throws IOException {
        site.page("/", "/maps/a").page("/maps/a");
        Url elsewhere = Url.parse("https://cdn.example/maps/");
        assertThatThrownBy(() -> crawl(settings().location(elsewhere)))
                .hasMessageContaining("Sitemap: https://cdn.example/maps/sitemap.xml");

        crawl(settings().location(Url.parse(site.url("/maps/"))));
        assertThat(paths()).containsExactly("/maps/a");

        site.on("/robots.txt", Reply.text("Sitemap: https://cdn.example/maps/sitemap.xml"));
        crawl(settings(Option.GZIP).location(elsewhere));
        assertThat(paths()).containsExactly("/", "/maps/a");
        assertThat(out.resolve("sitemap.xml")).content().contains("<loc>https://cdn.example/maps/sitemap-");
    }

    @Test
    void theResultDoesNotDependOnTiming() throws IOException {
        Random links = new Random(7);
        for (int i = 0; i < 120; i++) {
            site.page(
                    i == 0 ? "/" : "/p" + i,
                    links.ints(4, 1, 130).mapToObj(n -> "/p" + n).toArray(String[]::new));
        }
        Random delays = new Random(8);
        site.override(hit -> {
            TestSite.pause(delays.nextInt(6));
            return null;
        });
        Set<Map<String, String>> results = new HashSet<>();
        for (int concurrency : List.of(1, 5, 16)) {
            out = temp.resolve("out" + concurrency);
            state = temp.resolve("state" + concurrency);
            crawl(settings().fetch(fetch.withPace(concurrency, 0)).maxPages(60));
            assertThat(paths()).hasSize(60);
            assertThat(warnings).anyMatch(warning -> warning.contains("--max-pages"));
            results.add(SitemapFiles.digests(out));
        }
        assertThat(results).hasSize(1);
    }

    @Test
    void maxDepthCutsAndSaysSo() throws IOException {
        site.page("/", "/1").on("/1", Reply.redirect("/one")).page("/one", "/2").page("/2");
        crawl(settings().maxDepth(1));
        assertThat(paths()).containsExactly("/", "/one");
        assertThat(warnings).singleElement().asString().contains("--max-depth");
    }
}
