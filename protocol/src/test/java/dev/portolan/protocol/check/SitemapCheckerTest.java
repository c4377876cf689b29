package dev.portolan.protocol.check;

import static dev.portolan.protocol.Samples.ROOT;
import static dev.portolan.protocol.Samples.index;
import static dev.portolan.protocol.Samples.listing;
import static dev.portolan.protocol.Samples.source;
import static dev.portolan.protocol.Samples.url;
import static dev.portolan.protocol.Samples.urlset;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.RandomEntries;
import dev.portolan.protocol.entry.Limits;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.names.Namespaces;
import dev.portolan.protocol.source.SitemapSource;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SitemapCheckerTest {
    private static final String VIDEO =
            "<video:video><video:thumbnail_loc>https://example.com/t.jpg</video:thumbnail_loc>"
                    + "<video:title>T</video:title><video:description>D</video:description>"
                    + "<video:content_loc>https://example.com/v.mp4</video:content_loc></video:video>";
    private static final String NEWS =
            "<news:news><news:publication><news:name>N</news:name><news:language>en</news:language>"
                    + "</news:publication><news:publication_date>2026-06-15</news:publication_date><news:title>T</news:title></news:news>";

    @TempDir
    Path folder;

    private static List<Finding> check(SitemapChecker checker) throws IOException {
        try (CheckReport report = checker.clock(RandomEntries.CLOCK).check()) {
            return report.findings();
        }
    }

    private static List<Finding> check(String text) throws IOException {
        return check(SitemapChecker.of(source(text)));
    }

    private static List<String> brief(List<Finding> findings) {
        return findings.stream()
                .map(finding -> finding.place().line() + " " + finding.code())
                .toList();
    }

    private static String link(String language, String path) {
        return "<xhtml:link rel=\"alternate\" hreflang=\"" + language + "\" href=\"https://example.com" + path + "\"/>";
    }

    private static String[] row(String text, Code code, String advice) {
        return new String[] {text, code.toString(), advice};
    }

    private static String[] field(String field, Code code, String advice) {
        return row(urlset(url("/a", field)), code, advice);
    }

    static Stream<String[]> oneFault() {
        String fine = listing("/a");
        return Stream.of(
                field("<changefrec>daily</changefrec>", Code.UNKNOWN_ELEMENT, "write <changefreq>"),
                field("<lasmod>2024-01-01</lasmod>", Code.UNKNOWN_ELEMENT, "write <lastmod>"),
                field("<LastModified>2024-01-01</LastModified>", Code.UNKNOWN_ELEMENT, "write <lastmod>"),
                field("<changefreq>Daily</changefreq>", Code.INVALID_CHANGEFREQ, "write daily"),
                field("<changefreq> daily </changefreq>", Code.SCHEMA_VALUE, "spaces"),
                field("<priority>0,8</priority>", Code.INVALID_PRIORITY, "write 0.8"),
                field("<priority>1.1</priority>", Code.INVALID_PRIORITY, "0.0 to 1.0"),
                field("<lastmod>03/04/2024</lastmod>", Code.INVALID_DATE, "2024-04-03 or 2024-03-04"),
                field("<lastmod>2024-02-30</lastmod>", Code.INVALID_DATE, "a real date"),
                field("<lastmod>2024-05-01T10:20:30</lastmod>", Code.INVALID_DATE, "needs its zone"),
                field("<lastmod>2024-05-01T10:20Z</lastmod>", Code.DATE_FORM, "2024-05-01T10:20:00Z"),
                field("<lastmod>2026-06-17</lastmod>", Code.FUTURE_DATE, "future"),
                field(
                        "<priority>1</priority><lastmod>2024-01-01</lastmod>",
                        Code.ELEMENT_ORDER,
                        "<lastmod> before <priority>"),
                field("<loc>https://example.com/b</loc>", Code.REPEATED_ELEMENT, "one <loc>"),
                field("oops", Code.STRAY_TEXT, "'oops'"),
                field("<m:mobile xmlns:m='urn:m'/>", Code.UNKNOWN_EXTENSION, "urn:m"),
                field("<image:image/>", Code.MISSING_ELEMENT, "<image:loc>"),
                field(
                        "<image:image><image:loc>https://example.com/i</image:loc></image:image>".repeat(1001),
                        Code.TOO_MANY_IMAGES,
                        "1,001"),
                field(VIDEO.replace("<video:title>T</video:title>", ""), Code.MISSING_ELEMENT, "<video:title>"),
                field(VIDEO.replace("/v.mp4", "/a"), Code.VIDEO_LOCATION, "page's own"),
                field(VIDEO.replace("/v.mp4", "/watch.html"), Code.VIDEO_IS_PAGE, "player_loc"),
                field(
                        VIDEO.replace("</video:video>", "<video:duration>0</video:duration></video:video>"),
                        Code.INVALID_VALUE,
                        "1 to 28,800"),
                field(
                        VIDEO.replace("</video:video>", "<video:platform>tv</video:platform></video:video>"),
                        Code.MISSING_ATTRIBUTE,
                        "relationship"),
                field(
                        VIDEO.replace(
                                "</video:video>",
                                "<video:expiration_date>2020-01-01</video:expiration_date></video:video>"),
                        Code.VIDEO_EXPIRED,
                        "2020"),
                field(NEWS.replace(">en<", ">en-GB<"), Code.INVALID_VALUE, "write en"),
                field(NEWS.replace("06-15", "06-10"), Code.NEWS_TOO_OLD, "two days"),
                field(link("en_UK", "/a"), Code.INVALID_HREFLANG, "write en-GB"),
                row(fine.replace("<url>", "<url id='1'>"), Code.UNKNOWN_ATTRIBUTE, "'id'"),
                row(fine.replace("<loc>", "< loc>"), Code.SPACE_IN_TAG, "write <loc>"),
                row(
                        fine.replace("\"" + Namespaces.SITEMAP + "\"", "“" + Namespaces.SITEMAP + "”"),
                        Code.TYPOGRAPHIC_QUOTES,
                        "straight"),
                row(
                        fine.replace("http://www.sitemaps", "https://www.sitemaps"),
                        Code.WRONG_NAMESPACE,
                        Namespaces.SITEMAP),
                row(fine.replace(ROOT, "<urlset>"), Code.WRONG_NAMESPACE, "no namespace"),
                row(
                        fine.replace(Namespaces.SITEMAP, "http://www.google.com/schemas/sitemap/0.84"),
                        Code.OLD_NAMESPACE,
                        Namespaces.SITEMAP),
                row(
                        urlset(url("/a", VIDEO)).replace("xmlns:video", "xmlns:v"),
                        Code.WRONG_NAMESPACE,
                        "add xmlns:video"),
                row("\n" + fine, Code.LEADING_WHITESPACE, "<?xml"),
                row(fine.replace("</loc>", "</lok>"), Code.MALFORMED_XML, "</loc>"),
                row(fine.replace("UTF-8", "ISO-8859-1"), Code.ENCODING, "UTF-8"),
                row(listing("/a?x=1&y=2&z"), Code.BARE_AMPERSAND, "&amp;"),
                row(listing("/a?x=1&amp;amp;y"), Code.SUSPICIOUS_URL, "once"),
                row(listing("https://me:secret@example.com/"), Code.SUSPICIOUS_URL, "'https://...@example.com/'"),
                row(listing("/ü"), Code.URL_NOT_ENCODED, "/%C3%BC"),
                row(listing("www.example.com/a"), Code.INVALID_URL, "https://"),
                row(listing("/" + "a".repeat(2028)), Code.URL_TOO_LONG, "2,047"),
                row(listing("/a", "/%61"), Code.DUPLICATE_URL, "s.xml:3"),
                row(listing("/a", "http://example.com/b"), Code.OUT_OF_SCOPE, "its scheme is http"),
                row(urlset(), Code.EMPTY_SITEMAP, "lists nothing"),
                row("", Code.EMPTY_SITEMAP, "empty"),
                row("<!DOCTYPE html>\n<html><body>Not & found<br></body></html>", Code.HTML_PAGE, "HTML page"),
                row("<!-- 404 -->\n<html>&nbsp;", Code.HTML_PAGE, "catch-all"),
                row("{\"error\": 404}", Code.UNSUPPORTED_FORMAT, "not a sitemap"),
                row("<Urlset/>", Code.UNSUPPORTED_FORMAT, "<urlset>"));
    }

    @ParameterizedTest(name = "{1}: {2}")
    @MethodSource("oneFault")
    void namesTheFaultAndWhatWasMeant(String text, String code, String advice) throws IOException {
        assertThat(check(text)).singleElement().satisfies(finding -> {
            assertThat(finding.code()).hasToString(code);
            assertThat(finding.message()).contains(advice).doesNotContain("secret");
        });
    }

    @Test
    void findsEveryFaultOfATutorialFileAtItsPlace() throws IOException {
        String text = """
                \r
                <?xml version=”1.0″ encoding=”UTF-8″?>\r
                <urlset xmlns=“https://www.sitemaps.org/schemas/sitemap/0.9”>\r
                  <url>\r
                    < loc>https://example.com/?a=1&b=2</ loc>\r
                    <lasmod>2024-01-01</lasmod><priority>0,8</priority>\r
                  </url>\r
                </urlset>""";

        assertThat(check(text))
                .extracting(finding -> finding.place() + " " + finding.code())
                .containsExactly(
                        "s.xml:1:1 leading-whitespace",
                        "s.xml:2:15 typographic-quotes",
                        "s.xml:3:1 wrong-namespace",
                        "s.xml:3:15 typographic-quotes",
                        "s.xml:5:5 space-in-tag",
                        "s.xml:5:35 bare-ampersand",
                        "s.xml:5:39 space-in-tag",
                        "s.xml:6:5 unknown-element",
                        "s.xml:6:32 invalid-priority");
    }

    @Test
    void placesStayRightAcrossBuffers() throws IOException {
        String text = urlset(IntStream.range(0, 3000)
                .mapToObj(i ->
                        url("/" + (10_000 + i) + "?a&b", "<!--" + "&<".repeat(i % 40) + "-->\n <priority>2</priority>"))
                .toArray(String[]::new));

        assertThat(check(text))
                .extracting(finding ->
                        finding.place().line() + ":" + finding.place().column())
                .isEqualTo(IntStream.range(3, 6003)
                        .mapToObj(line -> line + (line % 2 == 1 ? ":38" : ":2"))
                        .toList());
    }

    @Test
    void aSitemapCoversItsOwnFolderUnlessRobotsTxtGrantsMore() throws IOException {
        Url location = Url.parse("http://www.example.com/dir/sitemap.xml");
        String text = listing(
                "http://www.example.com/dir/a",
                "http://www.example.com/dir/sub/b",
                "http://www.example.com/a",
                "https://www.example.com/dir/a",
                "http://example.com/dir/a",
                "http://shop.example.com/dir/a");
        RobotsGrants shop = root -> List.of(root.host().startsWith("shop") ? location : root.resolve("other.xml"));

        assertThat(brief(check(SitemapChecker.of(source(text)).location(location))))
                .containsExactly("5 out-of-scope", "6 out-of-scope", "7 out-of-scope", "8 out-of-scope");
        assertThat(brief(
                        check(SitemapChecker.of(source(text)).location(location).robots(shop))))
                .containsExactly("5 out-of-scope", "6 out-of-scope", "7 out-of-scope");
    }

    @Test
    void rulesSpanThePartsOfAnIndex() throws IOException {
        String both = link("en", "/en") + link("de", "/de");
        Files.writeString(
                folder.resolve("1.xml"), urlset(url("/en", both, link("fr", "/fr"), link("it", "/it")), url("/twice")));
        Files.writeString(folder.resolve("2.xml"), urlset(url("/de", both), url("/fr"), url("/twice")));
        Files.writeString(folder.resolve("news.xml"), urlset(url("/de", NEWS)));
        Files.writeString(folder.resolve("inner.xml"), index("/news.xml", "/1.xml"));
        Path index = Files.writeString(folder.resolve("i.xml"), index("/1.xml", "/2.xml", "/inner.xml", "/gone.xml"));

        assertThat(check(SitemapChecker.of(SitemapSource.file(index))))
                .extracting(finding -> Path.of(finding.place().file()).getFileName() + ":"
                        + brief(List.of(finding)).get(0))
                .containsExactly(
                        "i.xml:5 nested-index",
                        "i.xml:6 missing-sitemap",
                        "1.xml:3 hreflang-one-way",
                        "1.xml:3 hreflang-unlisted",
                        "2.xml:5 duplicate-url",
                        "inner.xml:4 duplicate-sitemap");
    }

    @Test
    void theRepeatsOfOneUrlPastAThousandAreOneFinding() throws IOException {
        List<Finding> findings = check(urlset(url("/a").repeat(1 + PageRules.MAX_REPEATS + 7), url("/b"), url("/b")));

        assertThat(findings).hasSize(PageRules.MAX_REPEATS + 2);
        assertThat(findings.get(PageRules.MAX_REPEATS).message()).contains("/a is listed 7 more times");
    }

    @Test
    void duplicatesAndReturnLinksAreFoundInALargeSitemapToo() throws IOException {
        int count = Shortlist.SORTED_ANYWAY + 100;
        String more = String.join(
                "\n", url("/5"), url("/" + (count - 1)), url("/x", link("en", "/x"), link("de", "/" + (count - 2))));

        assertThat(check(pages(count, "").replace("</urlset>", more + "</urlset>")))
                .extracting(Finding::toString)
                .satisfiesExactly(
                        first -> assertThat(first).contains("already listed at s.xml:8;"),
                        second -> assertThat(second).contains("already listed at s.xml:" + (count + 2)),
                        third -> assertThat(third).contains("hreflang-one-way"));
    }

    @Test
    void linksToAppsAndMobilePagesAreNoTranslations() throws IOException {
        String app = "<xhtml:link rel='alternate' href='android-app://com.example/a'/>";
        String mobile = "<xhtml:link rel='alternate' media='handheld' href='https://m.example.com/a'/>";

        assertThat(check(urlset(url("/a", app, mobile)))).isEmpty();
    }

    private static String pages(int count, String field) {
        return urlset(
                IntStream.range(0, count).mapToObj(i -> url("/" + i, field)).toArray(String[]::new));
    }

    @Test
    void limitsHoldAtTheirEdges() throws IOException {
        assertThat(check(pages(50_000, ""))).isEmpty();
        assertThat(brief(check(pages(50_001, "")))).containsExactly("50003 too-many-urls");
        assertThat(check(pages(1000, NEWS))).isEmpty();
        assertThat(brief(check(pages(1001, NEWS)))).containsExactly("1003 too-many-news");
        assertThat(check(pages(9, "<lastmod>2024-01-01</lastmod>"))).isEmpty();
        assertThat(brief(check(pages(10, "<lastmod>2024-01-01</lastmod>")))).containsExactly("3 same-lastmod");

        String most = pages(100, " ".repeat(524_000));
        String full = most + " ".repeat(Limits.MAX_BYTES - most.length());
        assertThat(brief(check(full))).containsExactly("1 over-10-mb");
        assertThat(brief(check(full + " "))).containsExactly("1 file-too-large");
    }

    @Test
    void theDocsListEveryCodeWithItsSeverity() throws IOException {
        List<String> documented = Pattern.compile("(?m)^\\| `([a-z0-9-]+)` \\| (\\w+) \\|")
                .matcher(Files.readString(Path.of("../docs/findings.md")))
                .results()
                .map(row -> row.group(1) + " " + row.group(2))
                .toList();

        assertThat(documented)
                .containsExactlyInAnyOrderElementsOf(Stream.of(Code.values())
                        .map(code -> code + " " + code.severity())
                        .toList());
    }
}
