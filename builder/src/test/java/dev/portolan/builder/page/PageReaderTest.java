package dev.portolan.builder.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.TestSite;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.url.Url;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageReaderTest {
    private static final Url PAGE = Url.parse("https://example.com/a/b");

    private static PageFacts read(String html) {
        return PageReader.read(PAGE, html.getBytes(UTF_8), "text/html").facts();
    }

    private static List<String> links(PageFacts facts) {
        return facts.links().stream().map(link -> link.url().pathAndQuery()).toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UTF-8        | text/html                       | ''
            UTF-8        | text/html; charset=nonsense     | <meta charset=nonsense>
            UTF-8        | text/html; charset=utf-8        | <meta charset=koi8-r>
            UTF-8        | text/html; charset=windows-1251 | \uFEFF
            UTF-8        | ''                              | <meta charset=utf-16>
            UTF-16LE     | ''                              | \uFEFF
            UTF-16BE     | text/html                       | \uFEFF
            windows-1251 | text/html; charset=windows-1251 | ''
            KOI8-R       | text/html                       | <meta charset=koi8-r>
            Shift_JIS    | ''                              | <meta http-equiv=Content-Type content='text/html; charset=Shift_JIS'>
            windows-1251 | application/xhtml+xml           | <?xml version="1.0" encoding="windows-1251"?>
            """)
    void readsAnyCharset(String charset, String type, String start) {
        PageFacts facts = PageReader.read(
                        PAGE, (start + "<title>мир</title><a href=/мир>x</a>").getBytes(Charset.forName(charset)), type)
                .facts();
        assertThat(facts.title()).isEqualTo("мир");
        assertThat(links(facts)).containsExactly("/%D0%BC%D0%B8%D1%80");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2025-03-04T10:30:00.123+0100    | 2025-03-04T10:30:00+01:00
            2025-03-04 10:30:00 +0000 UTC   | 2025-03-04T10:30:00Z
            2025-03-04 10:30:00             | 2025-03-04
            Tue, 04 Mar 2025 10:30:00 GMT   | 2025-03-04T10:30:00Z
            March 4, 2025                   | 2025-03-04
            03/04/2025                      |
            2025                            |
            0001-01-01T00:00:00Z            |
            1970-01-01T00:00:00+00:00       |
            """)
    void aPagesOwnDateCountsOnlyIfItIsCertainAndPossible(String written, String expected) {
        String html = "<meta property=article:modified_time content='" + written + "'>";
        assertThat(PageReader.read(PAGE, html.getBytes(UTF_8), "").facts().modified())
                .isEqualTo(expected == null ? null : W3cDate.parse(expected));
    }

    @Test
    void aQueryIsEncodedInThePagesCharset() {
        assertThat(links(PageReader.read(
                                PAGE, "<a href='/é?q=é'>x</a>".getBytes(ISO_8859_1), "text/html; charset=iso-8859-1")
                        .facts()))
                .containsExactly("/%C3%A9?q=%E9");
    }

    @Test
    void xhtmlWithSelfClosedTagsIsReadWhole() {
        assertThat(
                        links(
                                read(
                                        "<?xml version='1.0'?><html><head><title/><script src='a.js'/></head><body><a id='x'/><iframe src='f'/><a href='c'>c</a></body></html>")))
                .containsExactly("/a/f", "/a/c");
    }

    @Test
    void findsLinksAsABrowserDoesInBrokenMarkup() {
        assertThat(links(read("""
                <script>document.write("<a href='/script'>")</script><!-- <a href=/comment> --><textarea><a href=/textarea></textarea>
                <template><a href=/template>t</a></template><table><a href=/stray>s</a><tr><td><A HREF = /upper>u<td><a href="/q?a=1&copy=2&amp;b=3">unclosed
                </table><p><b><a href=" /spaced
                ">x</b></p><noscript><a href=/noscript>n</a></noscript><svg><a href=/svg><title>no</title></a></svg></body></html><a href=/after>a</a>""")))
                .containsExactlyInAnyOrder(
                        "/stray", "/upper", "/q?a=1&copy=2&b=3", "/spaced", "/noscript", "/svg", "/after");
    }

    @Test
    void aBaseAppliesToLinksBeforeItToo() {
        assertThat(read("<head><link rel=canonical href=c><base href=/x/></head>")
                        .signals()
                        .canonicals())
                .containsExactly(Url.parse("https://example.com/x/c"));
    }

    @Test
    void aCanonicalCountsOnlyInTheHeadAndWithoutMedia() {
        assertThat(read("<link rel=canonical media=print href=/p><body>Text<link rel=canonical href=/c>")
                        .signals()
                        .canonicals())
                .isEmpty();
        assertThat(read("<head><noscript><img src=/pixel></noscript><link rel=Canonical href=/c></head>")
                        .signals()
                        .canonicals())
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            noindex                                                    | true
            NOFOLLOW NOINDEX                                           | true
            none                                                       | true
            max-image-preview:none                                     | false
            max-snippet: -1, noindex                                   | true
            otherbot: noindex                                          | false
            otherbot: nofollow, googlebot: noindex                     | true
            unavailable_after: Friday, 25-Jun-99 15:00:00 GMT, noindex | true
            noimageindex, indexifembedded                              | false
            """)
    void readsRobotsRules(String value, boolean noindex) {
        assertThat(Directives.NONE.plus(value).noindex()).isEqualTo(noindex);
    }

    @Test
    void readsTheDateOfUnavailableAfter() {
        assertThat(Directives.NONE
                        .plus("unavailable_after: Wed, 03 Dec 2025 13:09:53 GMT")
                        .unavailableAfter())
                .hasToString("2025-12-03T13:09:53Z");
    }

    @Test
    void aRefreshIsAMoveUnlessItIsLateOrForBrowsersWithoutScripts() {
        assertThat(read("<meta http-equiv=refresh content='5;c'>").refresh()).hasToString("https://example.com/a/c");
        assertThat(Stream.of(
                                "<meta http-equiv=refresh content='1800; url=/logout'>",
                                "<meta http-equiv=refresh content=5>",
                                "<noscript><meta http-equiv=refresh content='0;url=/nojs'></noscript>")
                        .map(html -> read(html).refresh()))
                .containsOnlyNulls();
    }

    @Test
    void layoutAndWhiteSpaceAreNoContentButOrderIs() {
        Fingerprint plain = read("<p>One thing.</p><p>Another thing.</p>").fingerprint();
        assertThat(read("<div class=x>\r\n  <p>One <b>thing</b>.\n</p>\n<p>Another&nbsp;thing.</div>")
                        .fingerprint())
                .isEqualTo(plain);
        assertThat(read("<p>Another thing.</p><p>One thing.</p>").fingerprint().sameContent(plain))
                .isFalse();
    }

    @Test
    void aWrapperNamedLikeASidebarDoesNotHideTheContent() {
        assertThat(read("<div class=sidebar><p>One</div>").fingerprint())
                .isNotEqualTo(read("<div class=sidebar><p>Two</div>").fingerprint());
    }

    @Test
    void factsAndDetailsSurviveStorage() {
        PageReader.Page page = PageReader.read(
                PAGE,
                TestSite.document(
                                "T",
                                "<meta name=robots content=noindex><link rel=alternate hreflang=de href=/de>",
                                "<h1 id=top>H</h1><img src=i.png>"
                                        + TestSite.anchors("c", "c#x", "/a/b", "/a", "https://other.example/é"))
                        .getBytes(UTF_8),
                "");
        assertThat(PageCodec.decodeFacts(PAGE, PageCodec.encode(PAGE, page.facts())))
                .isEqualTo(page.facts());
        assertThat(PageCodec.decodeDetails(PageCodec.encode(page.details())))
                .usingRecursiveComparison()
                .isEqualTo(page.details());
        assertThat(page.details().headings()).containsExactly("1 H");
    }

    @Test
    void deepNestingAndHugeValuesAreSurvived() {
        PageFacts facts = read("<div>".repeat(100_000) + "<a href=/deep>x</a><script type=application/ld+json>"
                + "[".repeat(100_000) + "</script><meta name=robots content='" + "a:".repeat(100_000) + "'>");
        assertThat(links(facts)).containsExactly("/deep");
    }

    @Test
    void manyAlternatesAreEachKeptOnce() {
        String links = IntStream.range(0, 30_000)
                .mapToObj(i -> "<link rel=alternate hreflang=de href=" + i / 2 + ">")
                .collect(Collectors.joining());
        assertThat(read(links).signals().alternates()).hasSize(15_000);
    }
}
