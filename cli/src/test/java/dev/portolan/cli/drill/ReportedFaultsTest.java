package dev.portolan.cli.drill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.BuildFixture;
import dev.portolan.builder.TestSite;
import dev.portolan.builder.TestSite.Reply;
import dev.portolan.builder.source.web.CrawlSource;
import dev.portolan.cli.Run;
import dev.portolan.protocol.SitemapFiles;
import dev.portolan.protocol.Sitemaps;
import dev.portolan.protocol.entry.Alternate;
import dev.portolan.protocol.entry.ChangeFrequency;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.names.Namespaces;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Faults that users have met in other sitemap tools, and that no test of a single part would show. */
class ReportedFaultsTest extends BuildFixture {
    private String urlset(String namespace) {
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?><urlset xmlns=\"" + namespace + "\"><url><loc>"
                + site.url("/a") + "</loc></url></urlset>";
    }

    @Test
    void twoSpellingsOfAHostAreOneSiteWithOneRobotsTxt() throws IOException {
        // The test's server is the proxy, so that the host is never looked up.
        String punycode = "http://xn--bcher-kva.example.com";
        site.page("/", "http://bücher.example.com/a", punycode + "/a", "http://BÜCHER.example.com/b")
                .page("/a")
                .page("/b");
        build(settings().fetch(fetch.withProxy(site.url(""))), new CrawlSource("http://bücher.example.com"));

        assertThat(SitemapFiles.urls(out)).containsExactly(punycode + "/", punycode + "/a", punycode + "/b");
        assertThat(site.takePaths()).containsOnlyOnce("/robots.txt", "/a");
    }

    @Test
    void aMoveFromWwwIsAdoptedAndSaid() throws IOException {
        site.page("/", "/a")
                .page("/a")
                .override(hit -> hit.header("Host").startsWith("www.")
                        ? Reply.redirect("http://example.com" + hit.path())
                        : null);
        build(settings().fetch(fetch.withProxy(site.url(""))), new CrawlSource("http://www.example.com"));

        assertThat(SitemapFiles.urls(out)).containsExactly("http://example.com/", "http://example.com/a");
        assertThat(notes).anyMatch(note -> note.contains("redirects to http://example.com"));
    }

    @Test
    void aScriptsSitemapAfterABlankLineIsReadAndItsFaultReported() {
        site.on("/map.php", Reply.html("\n" + urlset(Namespaces.SITEMAP)));

        assertThat(Run.of("list", site.url("/map.php")).out().lines()).containsExactly(site.url("/a"));
        assertThat(Run.of("check", site.url("/map.php")).out()).contains("leading-whitespace");
    }

    @Test
    void aNamespaceWithAFinalSlashIsReadAndTheRightOneNamed() {
        site.on("/s.xml", Reply.text(urlset(Namespaces.SITEMAP + "/")));

        assertThat(Run.of("list", site.url("/s.xml")).out().lines()).containsExactly(site.url("/a"));
        assertThat(Run.of("check", site.url("/s.xml")).out()).contains("wrong-namespace", Namespaces.SITEMAP);
    }

    @Test
    void anAlternateFollowsTheCoreFieldsAndItsAmpersandIsEscapedOnce() throws IOException {
        String address = PUBLIC + "/?w=1&h=2";
        Sitemaps.write(
                out,
                PUBLIC,
                List.of(Entry.of(address)
                        .withAlternates(List.of(new Alternate("en", Url.parse(address))))
                        .withPriority(0.5)
                        .withChangefreq(ChangeFrequency.DAILY)
                        .withLastmod(LocalDate.of(2025, 3, 4))));

        assertThat(out.resolve("sitemap.xml"))
                .content()
                .containsSubsequence(
                        "<loc>", "<lastmod>", "<changefreq>", "<priority>", "href=\"" + PUBLIC + "/?w=1&amp;h=2\"");
    }

    @Test
    void aCrawlOfMoreThanItsHeapHoldsEnds() throws Exception {
        int pages = 3000;
        String text = "<p>" + "Words that fill a page. ".repeat(1400);
        site.otherwise(hit -> {
            int page = hit.path().matches("/[0-9]+")
                    ? Integer.parseInt(hit.path().substring(1))
                    : hit.path().equals("/") ? 0 : pages;
            String[] links = IntStream.rangeClosed(page * 10 + 1, Math.min(pages - 1, page * 10 + 10))
                    .mapToObj(i -> "/" + i)
                    .toArray(String[]::new);
            return page < pages
                    ? Reply.html(TestSite.document("Page " + page, "", text + TestSite.anchors(links)))
                    : null;
        });
        Run run = Run.toEnd(Run.process(List.of("-Xmx40m"), "build", site.url("/"), "--out", out, "--state", state));

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(paths()).hasSize(pages);
    }
}
