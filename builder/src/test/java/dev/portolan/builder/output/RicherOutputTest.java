package dev.portolan.builder.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.portolan.builder.BuildFixture;
import dev.portolan.builder.TestSite;
import dev.portolan.builder.TestSite.Reply;
import dev.portolan.builder.history.FingerprintFile;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Sighting;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.folder.FolderSource;
import dev.portolan.builder.state.Place;
import dev.portolan.protocol.SitemapFiles;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

class RicherOutputTest extends BuildFixture {
    private void pageWith(String path, String head, String main) {
        site.on(path, Reply.html(TestSite.document(path, head, main)));
    }

    private static String jsonLd(String json) {
        return "<script type=application/ld+json>" + json.replace('\'', '"') + "</script>";
    }

    @Test
    void alternatesAreWrittenOnlyForListedPagesAndOtherHosts() throws Exception {
        String links =
                "<link rel=alternate hreflang=en href=/shop><link rel=alternate hreflang=fr href=/fr/shop><link rel=alternate hreflang=de href=/de/gone><link rel=alternate hreflang=es href=https://example.es/>";
        site.page("/", "/shop");
        pageWith("/shop", links, "Shop");
        pageWith("/fr/shop", links, "Boutique");

        crawl();

        for (Element entry : SitemapFiles.entries(out).subList(1, 3)) {
            assertThat(SitemapFiles.elements(entry, "link"))
                    .extracting(link -> link.getAttribute("hreflang") + " " + link.getAttribute("href"))
                    .containsExactly("en " + site.url("/shop"), "es https://example.es/", "fr " + site.url("/fr/shop"));
        }
        SitemapFiles.assertPassesSchemas(out);
    }

    @Test
    void imagesAreTheContentsOwn() throws Exception {
        String logo = "<img src=/logo.png><img src=/pixel.gif width=1><aside><img src=/ad.png></aside>";
        pageWith("/", "", logo + TestSite.anchors("/a", "/b", "/c"));
        pageWith("/a", "", logo + "<img src='/p.jpg?w=1&amp;h=2'>");
        pageWith("/b", "", logo + "<img src='data:image/gif;base64,AA' data-src=/lazy.jpg>");
        pageWith("/c", "<meta name=robots content=noimageindex>", "<img src=/private.jpg>");

        crawl();
        assertThat(values("image")).isEmpty();
        crawl(Option.IMAGES);

        assertThat(values("image")).isEqualTo(Map.of("/a", site.url("/p.jpg?w=1&h=2"), "/b", site.url("/lazy.jpg")));
        SitemapFiles.assertPassesSchemas(out);
    }

    @Test
    void videosComeFromTagsJsonLdAndOpenGraphOnceEach() throws Exception {
        site.page("/", "/tag", "/ld", "/og", "/bare");
        pageWith("/tag", "", "<video poster=/t.jpg><source src=/t.mp4></video>");
        pageWith(
                "/ld",
                jsonLd(
                        "{'@type':'VideoObject','name':'Knots','description':'How to','thumbnailUrl':['/l.jpg'],'contentUrl':'/l.mp4','duration':'PT1M5S'}"),
                "<video poster=/l.jpg src=/l.mp4></video>");
        pageWith(
                "/og",
                "<meta property=og:video content=https://player.example/1><meta property=og:image content=/o.jpg>",
                "Text");
        pageWith("/bare", "", "<video src=/no-picture.mp4></video>");

        crawl(Option.VIDEOS);

        assertThat(values("content_loc")).isEqualTo(Map.of("/tag", site.url("/t.mp4"), "/ld", site.url("/l.mp4")));
        assertThat(values("player_loc")).isEqualTo(Map.of("/og", "https://player.example/1"));
        assertThat(values("duration")).isEqualTo(Map.of("/ld", "65"));
        assertThat(SitemapFiles.elements(SitemapFiles.parse(out.resolve("sitemap.xml")), "video"))
                .hasSize(3);
        SitemapFiles.assertPassesSchemas(out);
    }

    @Test
    void newsHasItsOwnFileForTwoDays() throws Exception {
        site.page("/", "/fresh", "/stale");
        Map.of("/fresh", 1, "/stale", 49)
                .forEach((path, hours) -> pageWith(
                        path,
                        jsonLd("{'@type':'NewsArticle','headline':'Storm','datePublished':'"
                                + now.minus(Duration.ofHours(hours)) + "','publisher':{'name':'The Daily'}}"),
                        "Text"));

        crawl(Option.NEWS);

        Path news = SitemapFiles.parts(out).stream()
                .filter(part -> part.getFileName().toString().startsWith("sitemap-news-"))
                .findFirst()
                .orElseThrow();
        assertThat(SitemapFiles.elements(SitemapFiles.parse(news), "loc"))
                .extracting(Element::getTextContent)
                .containsExactly(site.url("/fresh"));
        assertThat(values("publication")).isEqualTo(Map.of("/fresh", "The Dailyen"));
        SitemapFiles.assertPassesSchemas(out);

        now = now.plus(Duration.ofDays(2));
        crawl(Option.NEWS);
        assertThat(news).doesNotExist();
        assertThat(paths()).containsExactly("/", "/fresh", "/stale");
        assertThat(notes).anyMatch(note -> note.contains("no news sitemap"));
    }

    @Test
    void theTableOfContentsIsATreeOfTitlesThatStayText() throws IOException {
        Map.of(
                        "index.html",
                        "Home",
                        "guide/index.html",
                        "Guide",
                        "guide/10.html",
                        "Ten &lt;script> {{title}} é",
                        "guide/2.html",
                        "Two")
                .forEach((name, title) ->
                        assertDoesNotThrow(() -> file(name, "<title>" + title + " | Site</title>Text")));
        Path template = Files.writeString(
                temp.resolve("theme.html"), "<html><head></head><body>Grüße {{ content }}</body></html>");

        build(
                settings(Option.HTML)
                        .baseUrl(Url.parse(PUBLIC))
                        .htmlTemplate(template)
                        .htmlStylesheet("/site.css"),
                new FolderSource(temp.resolve("site")));

        assertThat(out.resolve("sitemap.html"))
                .content(UTF_8)
                .containsSubsequence(
                        "href=\"/site.css\"",
                        "Grüße",
                        ">Home<",
                        "<h2><a href=\"https://example.com/guide/\">Guide</a></h2>",
                        ">Two<",
                        ">Ten &lt;script&gt; {{title}} &#233;<")
                .doesNotContain("<script", "| Site");
    }

    @Test
    void aLargeTableOfContentsIsSplit() throws IOException {
        Source many = (settings, listener) -> context -> {
            for (int i = 0; i < 4001; i++) {
                context.sightings().add(new Sighting.Claimed(Entry.of(PUBLIC + "/p/" + i), "", Place.of("test")));
            }
        };
        build(settings(Option.HTML, Option.TEXT).baseUrl(Url.parse(PUBLIC)).maxUrls(4000), many);

        assertThat(out.resolve("sitemap.html"))
                .content()
                .contains("sitemap-2.html", "sitemap-4.html", "P / 2000&#8221; to &#8220;P / 3999")
                .doesNotContain("sitemap-5.html");
        assertThat(out.resolve("sitemap-4.html"))
                .content()
                .contains(PUBLIC + "/p/4000\"", "Previous part")
                .doesNotContain("Next part");
        assertThat(Files.readAllLines(out.resolve("sitemap-2.txt"))).hasSize(1);
        assertThat(out.resolve(FingerprintFile.NAME)).doesNotExist();
    }

    @Test
    void theTableOfContentsIsNoSourceOfPagesAndReplacesNobodyElses() throws IOException {
        site.page("/", "/sitemap.html")
                .page("/stale")
                .on(
                        "/sitemap.html",
                        Reply.html("<!-- " + FileNames.MARKER + " -->" + TestSite.html("Sitemap", "/stale")));
        Files.createDirectories(out);
        Files.writeString(out.resolve("sitemap.html"), "theirs");
        Files.writeString(out.resolve("sitemap.txt"), "theirs");

        crawl(Option.HTML, Option.TEXT);

        assertThat(paths()).containsExactly("/");
        assertThat(List.of(out.resolve("sitemap.html"), out.resolve("sitemap.txt")))
                .allSatisfy(file -> assertThat(file).hasContent("theirs"));
        assertThat(warnings).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''|S~n",
                "A|A~nS~n",
                "A~r~nB~r~n|A~r~nB~r~nS~r~n",
                "S~nA~n|A~nS~n",
                "A~nS~nS|A~nS~n",
                "A~nS|A~nS",
                "# S~né|# S~né~nS~n",
                "S.gz~n|S.gz~nS~n",
                "ï»¿S~nA~n|ï»¿A~nS~n"
            })
    void theSitemapLineGoesLastOnceAndEveryOtherByteStays(String before, String after) {
        Function<String, byte[]> bytes = text -> text.replace("S", "Sitemap: " + PUBLIC + "/sitemap.xml")
                .replace("~n", "\n")
                .replace("~r", "\r")
                .getBytes(ISO_8859_1);
        assertThat(RobotsLine.addTo(bytes.apply(before), Url.parse(PUBLIC + "/sitemap.xml")))
                .isEqualTo(bytes.apply(after));
    }

    @Test
    void robotsTxtIsNotWrittenWhenThePublicOneCannotBeReached() throws IOException {
        site.page("/").on("/robots.txt", Reply.text("User-agent: *\nDisallow: /staging-only\n"));
        crawl(settings(Option.ROBOTS).baseUrl(Url.parse(PUBLIC)));
        assertThat(out.resolve("robots.txt")).doesNotExist();
        assertThat(warnings).singleElement().asString().contains("robots.txt was not written");
    }
}
