package dev.portolan.report.links;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.TestSite;
import dev.portolan.builder.TestSite.Reply;
import dev.portolan.builder.pipeline.Pipeline;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Sighting;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.folder.FolderSource;
import dev.portolan.builder.source.web.CrawlSource;
import dev.portolan.builder.state.Place;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.ReportFixture;
import dev.portolan.report.links.LinkCheck.Reach;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LinkCheckTest extends ReportFixture {
    private final TestSite other = new TestSite();

    @AfterEach
    void stopOther() {
        other.close();
    }

    private List<String> check(BuildSettings.Builder settings, Source source, Reach... reach) throws IOException {
        Pipeline.build(settings.build(), List.of(source), List.of(new LinkCheck(Set.of(reach))), warnings::add);
        return lines(report().get("brokenLinks"), "url", "status", "linkedFrom");
    }

    private List<String> checkFolder(Reach... reach) throws IOException {
        return check(settings().baseUrl(Url.parse(PUBLIC + "/docs/")), new FolderSource(temp.resolve("site")), reach);
    }

    private String outside(String path) {
        return "http://localhost:" + other.port() + path;
    }

    @Test
    void aFoldersFilesAndFragmentsAreChecked() throws IOException {
        file(
                "index.html",
                sound(
                        "home",
                        "<link rel=stylesheet href=lost.css><script src='app.js?v=2'></script>",
                        "<img src='my pic.png'><img src=lost.png><img src=/beyond.png><a href=lost.html rel=nofollow>x</a>"
                                + TestSite.anchors(
                                        "lost.pdf",
                                        "kit.zip",
                                        "team/index.html#café",
                                        "team/#old",
                                        "team/#lost",
                                        "#top",
                                        "#",
                                        "#!route",
                                        "#:~:text=words",
                                        "#nowhere")));
        file("team/index.html", sound("team", "", "<p id=café><a name=old></a><img src=../lost.png>"));
        for (String name : List.of("app.js", "my pic.png", "kit.zip")) {
            file(name, "x");
        }

        assertThat(checkFolder(Reach.INTERNAL))
                .containsExactlyInAnyOrder(
                        "/docs/lost.png 404 [/docs/, /docs/team/]",
                        "/docs/lost.css 404 [/docs/]",
                        "/docs/lost.pdf 404 [/docs/]",
                        "/docs/lost.html 404 [/docs/]",
                        "/docs/team/#lost 200 [/docs/]",
                        "/docs/#nowhere 200 [/docs/]");
        assertThat(warnings).anyMatch(warning -> warning.contains("lost.png is not in the folder"));
    }

    @Test
    void anEarlierCheckIsNotShownAsCurrent() throws IOException {
        site.on("/", Reply.html(sound("home", "", "<img src=/a.png alt=A>")));
        assertThat(check(settings(), new CrawlSource(site.url("/")), Reach.INTERNAL))
                .containsExactly("/a.png 404 [/]");

        crawl();

        assertThat(report().get("brokenLinks")).isEmpty();
    }

    @Test
    void aCrawlsFilesAreAskedForOnceWithItsCredentials() throws IOException {
        String files =
                "<img src=/ok.png><img src=/lost.png><img src=/moved.png><img src=/closed/a.png><script src=/no-head.js></script>";
        site.on(
                        "/",
                        Reply.html(sound(
                                "home",
                                "",
                                files + TestSite.anchors("/a", "/old#there", "/old#lost", "/lost.pdf", outside("/")))))
                .on("/a", Reply.html(sound("a", "", files + "<p id=there>")))
                .on("/old", Reply.redirect("/a"))
                .on("/ok.png", Reply.status(200))
                .on("/moved.png", Reply.redirect("/ok.png"))
                .on("/no-head.js", hit -> Reply.status(hit.method().equals("HEAD") ? 405 : 200))
                .on("/robots.txt", Reply.text("User-agent: *\nDisallow: /closed/\n"))
                .override(hit -> hit.header("Authorization").isEmpty() ? Reply.status(401) : null);

        assertThat(check(
                        settings().baseUrl(Url.parse(PUBLIC)),
                        new CrawlSource(site.url("/").replace("//", "//me:secret@")),
                        Reach.INTERNAL))
                .containsExactlyInAnyOrder("/lost.png 404 [/, /a]", "/lost.pdf 404 [/]", "/old#lost 200 [/]");
        assertThat(site.takePaths()).containsOnlyOnce("/moved.png").doesNotContain("/closed/a.png");
        assertThat(other.takeHits()).isEmpty();
    }

    @Test
    void outsideHostsAreAskedPolitelyAndGetNoCredentials() throws IOException {
        other.page("/ok")
                .on("/moved", Reply.redirect("/ok"))
                .on("/no-robots", Reply.status(403))
                .on("/robots.txt", Reply.text("User-agent: *\nDisallow: /closed\n"));
        site.page(
                "/",
                outside("/ok"),
                outside("/moved"),
                outside("/gone"),
                outside("/no-robots"),
                outside("/closed"),
                outside("/logout"),
                "http://no-such-host.invalid/",
                "/lost.png");
        fetch = fetch.withHeader("X-Secret", "1").withPace(8, 0);

        assertThat(check(settings(), new CrawlSource(site.url("/")), Reach.EXTERNAL))
                .containsExactlyInAnyOrder(outside("/gone") + " 404 [/]", "http://no-such-host.invalid/ 0 [/]");
        assertThat(table(report(), "unjudged-links", "url"))
                .containsExactly(outside("/closed"), outside("/logout"), outside("/no-robots"));
        assertThat(other.takeHits())
                .allMatch(hit -> hit.header("X-Secret").isEmpty())
                .extracting(TestSite.Hit::path)
                .doesNotContain("/closed", "/logout");
        assertThat(other.mostInFlight()).isEqualTo(1);
    }

    @Test
    void pagesThatWereOnlyVerifiedHaveTheirLinksCheckedAndShowNoOrphans() throws IOException {
        site.page("/", "/between", "/gone", "/lost.png")
                .page("/between", "/far")
                .page("/far");
        Source list = (settings, listener) -> context -> {
            for (String path : List.of("/", "/far")) {
                context.sightings()
                        .add(new Sighting.Claimed(Entry.of(Url.parse(site.url(path))), "", Place.of("list")));
            }
        };

        Pipeline.build(
                settings(Option.VERIFY).baseUrl(Url.parse(site.url("/"))).build(),
                List.of(list),
                List.of(new LinkCheck(Set.of(Reach.INTERNAL))),
                warnings::add);

        assertThat(lines(report().get("brokenLinks"), "url", "status")).containsExactly("/gone 404", "/lost.png 404");
        assertThat(advice()).doesNotContainKey("orphan-pages");
    }

    @Test
    void aPublicSiteCannotSendUsToAPrivateAddress() throws IOException {
        file(
                "index.html",
                sound(
                        "home",
                        "",
                        TestSite.anchors(outside("/a"), other.url("/b")) + "<img src=" + other.url("/c.png") + ">"));

        assertThat(checkFolder(Reach.INTERNAL, Reach.EXTERNAL)).isEmpty();
        assertThat(table(report(), "unjudged-links", "problem"))
                .hasSize(3)
                .allMatch(problem -> problem.contains("private address"));
        assertThat(other.takeHits()).isEmpty();
    }
}
