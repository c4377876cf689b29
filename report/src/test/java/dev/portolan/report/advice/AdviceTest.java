package dev.portolan.report.advice;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.TestSite;
import dev.portolan.builder.TestSite.Reply;
import dev.portolan.builder.input.Input;
import dev.portolan.builder.source.list.ListSource;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.ReportFixture;
import dev.portolan.report.SiteReport;
import dev.portolan.search.queries.Facet;
import dev.portolan.search.queries.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AdviceTest extends ReportFixture {
    private void folder(Map<String, String> pages) throws IOException {
        file("robots.txt", "Sitemap: " + PUBLIC + "/sitemap.xml\n");
        file(
                "index.html",
                sound(
                        "home",
                        "",
                        TestSite.anchors(pages.keySet().stream()
                                .map(name -> name + ".html")
                                .toArray(String[]::new))));
        for (Map.Entry<String, String> page : pages.entrySet()) {
            file(page.getKey() + ".html", page.getValue());
        }
        scan();
    }

    private static String alternates(String... codesAndPages) {
        return Stream.of(codesAndPages)
                .map(pair -> "<link rel=alternate hreflang=" + pair.replace("=", " href=/") + ".html>")
                .collect(Collectors.joining());
    }

    @Test
    void aSoundSiteGetsNoAdvice() throws IOException {
        file("404.html", TestSite.html("Page not found"));
        folder(Map.of(
                "en",
                        sound(
                                "english",
                                alternates("en=en", "de=de", "x-default=index"),
                                "<img src=a.png alt=''><a href=http://other.invalid/>plain link</a>"),
                "de", sound("german", alternates("en=en", "de=de") + "<link rel=canonical href=/de.html>", ""),
                "print", sound("english", "<link rel=canonical href=/en.html>", ""),
                "draft", "<meta name=robots content=noindex>"));

        assertThat(advice()).isEmpty();
    }

    @Test
    void eachFaultOfAPageNamesJustThatPage() throws IOException {
        file("orphan.html", sound("orphan", "", ""));
        folder(Map.ofEntries(
                entry("untitled", sound("untitled", "", "").replace("<title>untitled</title>", "")),
                entry(
                        "long",
                        sound("long", "", "")
                                .replace("<title>long", "<title>" + "x".repeat(71))
                                .replace("All about long", "y".repeat(161))),
                entry(
                        "limit",
                        sound("limit", "", "")
                                .replace("<title>limit", "<title>" + "x".repeat(70))
                                .replace("All about limit", "y".repeat(160))),
                entry(
                        "bare",
                        sound("bare", "", "")
                                .replace("name=description", "name=other")
                                .replace("h1>", "h2>")),
                entry("thin", TestSite.document("thin", "<meta name=description content=Thin>", "<h1>Little</h1>")),
                entry("twin", sound("twin", "", "")),
                entry("twin2", sound("twin", "", "")),
                entry(
                        "media",
                        sound(
                                "media",
                                "<script src=http://cdn.invalid/a.js></script>",
                                "<img src=a.png><a href='http://exa mple/'>x</a>")),
                entry("huge", sound("huge", "<!--" + "x".repeat(PageChecks.MAX_BYTES) + "-->", "")),
                entry("stray", sound("stray", "<link rel=canonical href=/gone.html>", "")),
                entry("local", sound("local", "<link rel=canonical href=file:///a.html>", "")),
                entry("oneway", sound("oneway", alternates("en=oneway", "de=limit"), "")),
                entry("uk", sound("uk", alternates("en-UK=uk"), ""))));

        assertThat(advice())
                .containsOnly(
                        entry("missing-title", "[/untitled.html]"),
                        entry("long-title", "[/long.html]"),
                        entry("long-description", "[/long.html]"),
                        entry("missing-description", "[/bare.html]"),
                        entry("missing-h1", "[/bare.html]"),
                        entry("thin-content", "[/thin.html]"),
                        entry("duplicate-title", "[/twin.html, /twin2.html]"),
                        entry("duplicate-description", "[/twin.html, /twin2.html]"),
                        entry("duplicate-content", "[/twin.html, /twin2.html]"),
                        entry("mixed-content", "[/media.html]"),
                        entry("missing-alt", "[/media.html]"),
                        entry("invalid-links", "[/media.html]"),
                        entry("huge-pages", "[/huge.html]"),
                        entry("canonical-faults", "[/local.html, /stray.html]"),
                        entry("hreflang-faults", "[/oneway.html, /uk.html]"),
                        entry("orphan-pages", "[/orphan.html]"));
    }

    @Test
    void aCrawlShowsDepthSpeedRedirectsAndRobots() throws IOException {
        List<String> chain = List.of("/", "/one", "/two", "/three", "/four", "/five");
        for (int i = 0; i < chain.size(); i++) {
            site.on(
                    chain.get(i),
                    Reply.html(sound(
                            "step" + chain.get(i),
                            "",
                            TestSite.anchors(chain.get((i + 1) % chain.size()), i == 1 ? "/old" : "/"))));
        }
        site.on("/old", Reply.redirect("/slow")).on("/slow", hit -> {
            TestSite.pause(PageChecks.MAX_MILLIS + 100);
            return Reply.html(sound("slow", "", ""));
        });
        crawl();

        assertThat(advice())
                .containsOnly(
                        entry("deep-pages", "[/five]"),
                        entry("slow-pages", "[/slow]"),
                        entry("links-to-redirects", "[/one]"),
                        entry("no-sitemap-in-robots", "[/robots.txt]"));
    }

    @Test
    void aLocalCopyShowsNeitherMixedContentNorThePublicRobots() throws IOException {
        site.on("/", Reply.html(sound("home", "<script src=/app.js></script>", "")));
        crawl(settings().baseUrl(Url.parse(PUBLIC)));

        assertThat(advice()).isEmpty();
    }

    @Test
    void adviceOnImportantPagesComesFirst() throws IOException {
        folder(Map.of(
                "hub",
                sound("hub", "", "<img src=a.png>"),
                "a",
                sound("a", "", TestSite.anchors("hub.html")),
                "b",
                sound("b", "", TestSite.anchors("hub.html", "gone.html"))));

        assertThat(advice().keySet()).containsExactly("missing-alt", "broken-links");
    }

    @Test
    void fewClicksCountOnlyWithManyImpressions() throws IOException {
        folder(Map.of(
                "shunned",
                sound("shunned", "", ""),
                "rare",
                sound("rare", "", ""),
                "liked",
                sound("liked", "", ""),
                "low",
                sound("low", "", "")));
        addSearches(writer -> Map.of(
                        "shunned",
                        new Figures(900, 2, 4),
                        "rare",
                        new Figures(20, 0, 3),
                        "liked",
                        new Figures(900, 80, 4),
                        "low",
                        new Figures(500, 1, 45))
                .forEach((page, figures) ->
                        writer.add(Facet.PAGE, day("2026-05-01"), PUBLIC + "/" + page + ".html", figures)));

        assertThat(advice()).containsOnly(entry("low-click-rate", "[/shunned.html]"));
    }

    @Test
    void theManualListsEveryCode() throws IOException {
        assertThat(Files.readString(Path.of("../docs/report.md")))
                .contains(Topic.ALL.stream()
                        .map(topic -> "`" + topic.code() + "`")
                        .toList());
    }

    @Test
    void aCheckOfPagesCannotPassOnABuildThatReadNone() throws IOException {
        Path list = Files.writeString(temp.resolve("pages.txt"), PUBLIC + "/a\n");
        build(settings(), new ListSource(Input.of(list)));
        try (SiteReport open = SiteReport.open(state)) {
            assertThatThrownBy(() -> open.adviceOn(List.of(Topic.BROKEN_LINKS))).hasMessageContaining("read no page");
            assertThat(open.adviceOn(List.of(Topic.LOW_CLICK_RATE))).isEmpty();
        }
    }
}
