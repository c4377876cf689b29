package dev.portolan.protocol.read;

import static dev.portolan.protocol.Samples.DECLARATION;
import static dev.portolan.protocol.Samples.ROOT;
import static dev.portolan.protocol.Samples.gzip;
import static dev.portolan.protocol.Samples.index;
import static dev.portolan.protocol.Samples.listing;
import static dev.portolan.protocol.Samples.source;
import static dev.portolan.protocol.Samples.url;
import static dev.portolan.protocol.Samples.urlset;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.names.Namespaces;
import dev.portolan.protocol.read.scan.ReadLimits;
import dev.portolan.protocol.source.SitemapSource;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SitemapReaderTest {
    private static final String TWO = listing("/a", "/caf%C3%A9");

    @TempDir
    Path folder;

    private final List<Finding> problems = new ArrayList<>();

    private List<Listed> read(SitemapSource source) throws IOException {
        List<Listed> all = new ArrayList<>();
        try (SitemapReader reader =
                SitemapReader.of(source).onProblem(problems::add).open()) {
            for (Listed listed = reader.next(); listed != null; listed = reader.next()) {
                all.add(listed);
            }
        }
        return all;
    }

    private List<String> paths(SitemapSource source) throws IOException {
        return read(source).stream()
                .map(listed -> listed.entry().loc().pathAndQuery())
                .toList();
    }

    private SitemapSource file(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return SitemapSource.file(Files.writeString(folder.resolve(name), text));
    }

    private List<Code> codes() {
        return problems.stream().map(Finding::code).toList();
    }

    static Stream<byte[]> sameTwoPages() throws IOException {
        String raw = listing("/a", "/café");
        String text = "https://example.com/a\r\n\r\n  https://example.com/café";
        return Stream.concat(
                Stream.of(
                                "\uFEFF" + TWO,
                                "\n\n \n" + TWO,
                                " ".repeat(9000) + TWO,
                                "<!-- cached -->" + TWO,
                                TWO.replace("\n", "\r\n"),
                                TWO.replace(DECLARATION, ""),
                                TWO.replace(ROOT, "<urlset>"),
                                TWO.replace(Namespaces.SITEMAP, "http://www.google.com/schemas/sitemap/0.84"),
                                TWO.replace("http://www.sitemaps", "https://www.sitemaps"),
                                TWO.replaceAll("<(/?)(url|loc)", "<$1s:$2").replace("xmlns=", "xmlns:s="),
                                TWO.replace("<loc>", "<loc>\n <![CDATA[").replace("</loc>", "]]> </loc>"),
                                TWO.replace("</loc>", "</loc><x:loc xmlns:x='urn:x'>https://example.com/no</x:loc>"),
                                text,
                                "\uFEFF" + text,
                                "<rss><channel><link>https://example.com/</link><item><link>https://example.com/a</link></item>"
                                        + "<item><guid>https://example.com/café</guid></item></channel></rss>",
                                "<feed xmlns='http://purl.org/atom/ns#'><entry><link rel='edit' href='https://example.com/no'/>"
                                        + "<link href='https://example.com/a'/></entry>"
                                        + "<entry><link rel='alternate' href='https://example.com/café'/></entry></feed>")
                        .map(each -> each.getBytes(UTF_8)),
                Stream.of(
                        gzip(TWO),
                        gzip(text),
                        raw.getBytes(StandardCharsets.UTF_16),
                        ("\uFEFF" + raw).getBytes(StandardCharsets.UTF_16LE),
                        ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16LE),
                        raw.replace("UTF-8", "ISO-8859-1").getBytes(ISO_8859_1)));
    }

    @ParameterizedTest
    @MethodSource("sameTwoPages")
    void lenient_readsFilesAsToolsAndPeopleWriteThem(byte[] bytes) throws IOException {
        assertThat(paths(source(bytes))).containsExactly("/a", "/caf%C3%A9");
        assertThat(problems).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "2024, 2024-01-01",
        "2024-05, 2024-05-01",
        "2024-05-06, 2024-05-06",
        "2024-05-06T10:20+02:00, 2024-05-06T10:20:00+02:00",
        "2024-05-06T10:20:30Z, 2024-05-06T10:20:30Z",
        "2024-05-06T10:20:30.45-05:00, 2024-05-06T10:20:30-05:00",
        "2024-05-06T10:20:30+0200, 2024-05-06T10:20:30+02:00",
        "2024-05-06 10:20:30, 2024-05-06",
        "03/04/2024, null"
    })
    void keepsAsMuchOfADateAsIsCertain(String written, String expected) throws IOException {
        Entry entry = read(source(urlset(url("/a", "<lastmod>" + written + "</lastmod>"))))
                .get(0)
                .entry();

        assertThat(String.valueOf(entry.lastmod())).isEqualTo(expected);
    }

    @Test
    void readsTheDatesOfFeeds() throws IOException {
        String feed = "<rss><channel><item><link>https://example.com/a</link>"
                + "<pubDate>Thu, 5 Jan 17 13:34 EST</pubDate></item></channel></rss>";

        assertThat(read(source(feed)).get(0).entry().lastmod()).hasToString("2017-01-05T13:34:00-05:00");
    }

    @Test
    void reportsWhatItDropsAndReadsOn() throws IOException {
        List<Listed> all =
                read(source(urlset(url("page.html"), url("/b", "<priority>7</priority>"), url("/c?x=1&y=2"))));

        assertThat(all)
                .containsExactly(
                        new Listed(Entry.of("https://example.com/b"), "s.xml", 4),
                        new Listed(Entry.of("https://example.com/c?x=1&y=2"), "s.xml", 5));
        assertThat(codes()).containsExactlyInAnyOrder(Code.INVALID_URL, Code.INVALID_PRIORITY, Code.BARE_AMPERSAND);
    }

    @Test
    void neverYieldsAUrlThatItCouldNotDecode() throws IOException {
        assertThat(paths(source(listing("/café", "/b").getBytes(ISO_8859_1)))).containsExactly("/b");
        assertThat(paths(source("https://example.com/café\nhttps://example.com/b\tx\n".getBytes(ISO_8859_1))))
                .isEmpty();
    }

    @Test
    void aFileCutAnywhereYieldsItsWholeEntriesAndSaysSo() throws IOException {
        String whole = urlset(url("/a?x&amp;y"), "<!-- c -->", url("<![CDATA[https://example.com/b]]>"), url("/c"));
        for (int length = 8; length < whole.strip().length(); length++) {
            String cut = whole.substring(0, length);
            problems.clear();

            assertThat(read(source(cut))).as(cut).hasSize(cut.split("</url>", -1).length - 1);
            assertThat(codes()).as(cut).contains(Code.TRUNCATED);
        }
    }

    @Test
    void cutGzipYieldsAPrefixWithNoHalfUrl() throws IOException {
        List<String> all =
                IntStream.range(0, 3000).mapToObj(i -> "/" + i * 7919 + "/end").toList();
        byte[] packed = gzip("https://example.com" + String.join("\nhttps://example.com", all));

        List<String> paths = paths(source(Arrays.copyOf(packed, packed.length / 2)));

        assertThat(paths).hasSizeGreaterThan(1000).isEqualTo(all.subList(0, paths.size()));
        assertThat(codes()).containsExactly(Code.TRUNCATED);
    }

    @Test
    void withoutAListenerALostFileIsAnException() {
        assertThatThrownBy(() -> {
                    try (SitemapReader reader =
                            SitemapReader.of(source("<urlset><url>")).open()) {
                        reader.next();
                    }
                })
                .hasMessageContaining("truncated");
    }

    @Test
    void followsIndexesInOrderAndReadsACycleOnce() throws IOException {
        List<String> expected = new ArrayList<>();
        for (int part = 0; part < 9; part++) {
            String prefix = "/" + part + "/";
            List<String> pages = IntStream.range(0, part % 2 == 0 ? 2000 : 1)
                    .mapToObj(i -> prefix + i)
                    .toList();
            file("en/" + part + ".xml", listing(pages.toArray(String[]::new)));
            expected.addAll(pages);
        }
        file("inner.xml", index("/en/1.xml", "/en/2.xml", "/sitemap.xml", "/en/3.xml"));
        SitemapSource root = file(
                "sitemap.xml",
                index(
                        "/maps/en/0.xml",
                        "/inner.xml",
                        "/en/4.xml",
                        "/gone.xml",
                        "/en/5.xml",
                        "/en/6.xml",
                        "/en/7.xml",
                        "/en/8.xml"));

        assertThat(paths(root)).isEqualTo(expected);
        assertThat(codes()).containsExactly(Code.MISSING_SITEMAP, Code.INDEX_CYCLE);
    }

    @Test
    void noChildLeadsOutOfTheFolder() throws IOException {
        String outside = file("outside.xml", TWO).name();
        SitemapSource index = file("site/sitemap.xml", index("/..%2Foutside.xml", "/" + outside, "file://" + outside));

        assertThat(paths(index)).isEmpty();
        assertThat(codes()).containsExactly(Code.INVALID_URL, Code.MISSING_SITEMAP, Code.MISSING_SITEMAP);
    }

    @Test
    void tellsAScriptsWarningBeforeTheSitemapFromAnErrorPage() throws IOException {
        read(source("<br />\n<b>Warning</b>: Undefined variable in <b>sitemap.php</b><br />\n" + TWO));

        assertThat(problems).singleElement().asString().contains("HTML stands before the sitemap");
    }

    @Test
    void resolvesNoDtdAndNoEntity() throws IOException {
        String dtd = Files.writeString(folder.resolve("e.dtd"), "<!ENTITY e 'secret'>")
                .toUri()
                .toString();
        String body = ROOT + url("/&e;") + "</urlset>";

        assertThat(paths(source("<!DOCTYPE urlset SYSTEM '" + dtd + "'>" + body)))
                .isEmpty();
        assertThat(paths(source("<!DOCTYPE urlset [<!ENTITY e 'secret'>]>" + body)))
                .isEmpty();
        assertThat(codes()).containsExactly(Code.ENTITY, Code.INVALID_URL, Code.ENTITY);
    }

    static Stream<String> pastALimit() {
        String big = "x".repeat(ReadLimits.MAX_VALUE_CHARS + 20_000);
        return Stream.of(
                urlset(url("/" + big)),
                urlset("<!--" + big + "-->"),
                urlset("<url a='" + big + "'/>"),
                "https://example.com/\n" + big,
                urlset("<a>".repeat(ReadLimits.MAX_NESTING)),
                urlset(url("/a", "<a/>".repeat(ReadLimits.MAX_ENTRY_PARTS))),
                urlset(url("/a", ("<a>" + big.substring(0, 900_000) + "</a>").repeat(5))),
                urlset(IntStream.range(0, 20_000)
                        .mapToObj(i -> "<?n" + i + "?>")
                        .toArray(String[]::new)),
                index(IntStream.rangeClosed(0, ReadLimits.MAX_CHILDREN)
                        .mapToObj(i -> "/" + i)
                        .toArray(String[]::new)));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("pastALimit")
    void refusesInputPastALimit(String text) throws IOException {
        read(source(text));

        assertThat(codes()).containsExactly(Code.LIMIT_EXCEEDED);
    }

    @Test
    void refusesGzipWithTooManyEntries() throws IOException {
        String most = ROOT + url("/a").repeat(ReadLimits.MAX_ENTRIES);

        assertThat(read(source(gzip(most + url("/b") + "</urlset>")))).hasSize(ReadLimits.MAX_ENTRIES);
        assertThat(codes()).containsExactly(Code.LIMIT_EXCEEDED);
    }

    @Test
    void followsIndexesToTheLimitOfDepthAndNoFurther() throws IOException {
        for (int level = 0; level <= ReadLimits.MAX_INDEX_DEPTH; level++) {
            file(level + ".xml", index("/" + (level + 1) + ".xml"));
        }
        file(ReadLimits.MAX_INDEX_DEPTH + 1 + ".xml", TWO);

        assertThat(paths(SitemapSource.file(folder.resolve("1.xml")))).hasSize(2);
        assertThat(paths(SitemapSource.file(folder.resolve("0.xml")))).isEmpty();
        assertThat(codes()).containsExactly(Code.LIMIT_EXCEEDED);
    }
}
