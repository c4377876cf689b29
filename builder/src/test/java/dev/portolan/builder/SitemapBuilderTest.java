package dev.portolan.builder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.TestSite.Reply;
import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.entry.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SitemapBuilderTest extends BuildFixture {
    private SitemapBuilder of(String baseUrl) {
        return SitemapBuilder.of(baseUrl).out(out).state(state).warnings(warnings::add);
    }

    private static EntrySource numbered(int count) {
        return pages -> IntStream.range(0, count).parallel().forEach(i -> pages.accept(Entry.of(PUBLIC + "/p/" + i)));
    }

    @Test
    void aCustomSourceIsMergedAndJudgedLikeAList() throws IOException {
        List<Entry> products = List.of(
                Entry.of(PUBLIC + "/a?utm_source=x").withLastmod(LocalDate.of(2025, 3, 4)),
                Entry.of("https://other.example/b"),
                Entry.of(PUBLIC + "/drafts/c"));

        BuildOutcome outcome = of(PUBLIC)
                .list(file("list.txt", "/a\n/d\n"))
                .source("products", products::forEach)
                .exclude("/drafts/**")
                .build();

        assertThat(paths()).containsExactly("/a", "/d");
        assertThat(values("lastmod")).isEqualTo(Map.of("/a", "2025-03-04"));
        assertThat(outcome.listed()).isEqualTo(2);
        assertThat(outcome.skipped()).isEqualTo(Map.of("out-of-scope", 1L, "excluded", 1L));
        assertThat(outcome.sitemapUrl()).hasToString(PUBLIC + "/sitemap.xml");
        assertThat(warnings).singleElement().asString().startsWith("products:2: skipped https://other.example/b");
    }

    @Test
    void aSourceMayHandOverFromManyThreads() throws IOException {
        BuildOutcome outcome =
                of(PUBLIC).source("pages", numbered(5000)).maxUrls(1000).gzip().build();

        assertThat(paths()).hasSize(5000).doesNotHaveDuplicates();
        assertThat(outcome.files()).hasSizeGreaterThan(5);
        assertThat(outcome.files().get(0).name()).endsWith(".xml.gz");
    }

    @Test
    void aSourceThatFailsHalfWayPublishesNothing() throws IOException {
        of(PUBLIC).source("pages", numbered(3)).build();
        SQLException lost = new SQLException("connection lost");
        SitemapBuilder failing = of(PUBLIC).source("pages", pages -> {
            numbered(2).read(pages);
            throw lost;
        });

        assertThatThrownBy(failing::build)
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll("pages", "connection lost")
                .hasCause(lost);
        assertThat(paths()).hasSize(3);
    }

    @Test
    void aRefusalIsThrownSoThatNobodyMissesIt() throws IOException {
        of(PUBLIC).source("pages", numbered(100)).build();
        SitemapBuilder smaller = of(PUBLIC).source("pages", numbered(10));

        assertThatThrownBy(smaller::build)
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.kind()).isEqualTo(Failure.Kind.REFUSED));
        assertThat(paths()).hasSize(100);

        assertThat(smaller.allowShrink().build().removed()).isEqualTo(90);
        assertThat(paths()).hasSize(10);
    }

    @Test
    void aBuildNeedsASource() {
        assertThatThrownBy(of(PUBLIC)::build).isInstanceOf(Failure.class).hasMessageContaining("name a source");
        assertThat(out).doesNotExist();
    }

    @Test
    void aCrawlTakesItsSettings() throws IOException {
        site.page("/", "/docs/a", "/docs/b.pdf", "/blog/c")
                .page("/docs/a")
                .page("/blog/c")
                .on("/docs/b.pdf", new Reply(200, "application/pdf", new byte[] {1}));
        SitemapBuilder builder = of(site.url("/"))
                .crawl()
                .header("X-Key", "k")
                .include("/docs/**")
                .documents()
                .html()
                .text()
                .robots();

        builder.build();

        assertThat(paths()).containsExactly("/docs/a", "/docs/b.pdf");
        assertThat(site.takeHits()).allMatch(hit -> hit.header("X-Key").equals("k"));
        assertThat(out.resolve("robots.txt")).content().contains("Sitemap: " + site.url("/sitemap.xml"));
        assertThat(List.of(out.resolve("sitemap.html"), out.resolve("sitemap.txt")))
                .allMatch(Files::exists);

        assertThat(builder.include("/blog/**").dryRun().build().added()).isEqualTo(1);
        assertThat(paths()).hasSize(2);
    }
}
