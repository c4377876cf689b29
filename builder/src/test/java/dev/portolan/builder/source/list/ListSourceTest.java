package dev.portolan.builder.source.list;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.BuildFixture;
import dev.portolan.builder.TestSite;
import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.input.Input;
import dev.portolan.builder.pipeline.BuildResult;
import dev.portolan.builder.rows.RowFormat;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.folder.FolderSource;
import dev.portolan.builder.source.table.Claims;
import dev.portolan.builder.source.table.Columns;
import dev.portolan.builder.source.table.TableOptions;
import dev.portolan.builder.source.web.CrawlSource;
import dev.portolan.builder.state.Place;
import dev.portolan.protocol.RandomEntries;
import dev.portolan.protocol.SitemapFiles;
import dev.portolan.protocol.address.Spellings;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.url.Url;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListSourceTest extends BuildFixture {
    private static final String CLEAN =
            "url,lastmod,changefreq,priority\nhttps://example.com/a,2025-12-31,daily,0.8\nhttps://example.com/café,2025-02-01,,\n";

    private BuildResult list(String name, byte[] content, TableOptions options) throws IOException {
        return build(
                settings().baseUrl(Url.parse(PUBLIC)),
                new ListSource(Input.of(name, new ByteArrayInputStream(content)), options, UTF_8));
    }

    private BuildResult list(String content) throws IOException {
        return list("list", content.getBytes(UTF_8), TableOptions.DEFAULTS);
    }

    private void assertSameAsClean() throws IOException {
        assertThat(warnings).isEmpty();
        Map<String, String> files = SitemapFiles.digests(out);
        out = temp.resolve("clean");
        list(CLEAN);
        assertThat(files).isEqualTo(SitemapFiles.digests(out));
        assertThat(values("lastmod")).isEqualTo(Map.of("/a", "2025-12-31", "/caf%C3%A9", "2025-02-01"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# my pages\n/café lastmod=2025-02-01 # new\n\n/a priority=0.8\tchangefreq=daily lastmod=2025-12-31\n",
                "/a 2025-12-31 daily 0.8\r/café 2025-02-01",
                "\uFEFFPages of https://example.com;;;\r\n;;;\r\nPriority;Last Modified;Address;ChangeFreq\r\n;01/02/2025; /café\u00A0;\r\n;;;\r\n0,8;31/12/2025;/a;Daily\r\n",
                "// pages\n{\"url\":\"/a\",\"lastmod\":\"2025-12-31\",\"changefreq\":\"daily\",\"priority\":\"０.８\"},\n{\"url\":\"/café\",\"lastmod\":\"2025-02-01\",\"priority\":NaN,}",
                "sep=;\n/café;2025-02-01\n/a;2025-12-31;daily;0,8",
                "/café,2025-02-01\n/a,2025-12-31,daily\t,0.8",
                "- /café 2025-02-01\n2. /a lastmod=2025-12-31 changefreq=daily priority=0.8",
                "note,url,lastmod,changefreq,priority\na\0b,/a,2025-12-31,daily,0.8\n,/café,2025-02-01,,",
                "{\"data\":{\"n\":[1],\"pages\":[{\"url\":\"/café\",\"lastmod\":\"2025-02-01\"}],\"items\":[{\"url\":\"/a\",\"lastmod\":\"2025-12-31\",\"changefreq\":\"daily\",\"priority\":0.8}]}}",
                "sep=;\nloc;updated_at;changefreq;priority\n/café;2025-02-01 10:00:00;NULL;\\N\n/a;Dec 31, 2025;daily;80%",
                "/café\t2/1/25\n/a?utm_source=x#top\t12/31/25\tdaily\t.8\n",
                "https://example.com/a,46022,daily,0.8\nexample.com/café,45689,,\n",
                "\"id\", \"link\", \"lastmod\", \"changefreq\", \"priority\"\n1, \"/a\", \"Dec 31, 2025\", \"daily\", \"0,8\"\n2, \"/café\", \"1.2.2025\", \"\", \"\"",
                "url,lastmod,changefreq,priority\n/a,2025-01-01,daily,\n/caf%C3%A9,2025-02-01\nurl,lastmod,changefreq,priority\n/a,2025-12-31,never,0.8\n",
                "{\"loc\":\"/a\",\"lastmod\":\"2025-12-31\",\"changefreq\":\"daily\",\"priority\":0.8}\n{\"URL\":\"/café\",\"updated_at\":\"2025-02-01\",\"priority\":null}\n",
                "[\n{\"url\":\"/a\",\"tags\":[1],\"lastmod\":\"2025-12-31\",\"changefreq\":\"daily\",\"priority\":\"0.8\"},\n\"/café\",{\"url\":\"/café\",\"lastmod\":\"2025-02-01\"}]",
                "{\"count\":2,\"pages\":[{\"url\":\"/a\",\"lastmod\":\"2025-12-31\",\"changefreq\":\"daily\",\"priority\":0.8},{\"url\":\"/café\",\"lastmod\":\"2025-02-01\"}],\"next\":{}}",
                "<urlset xmlns='http://www.google.com/schemas/sitemap/0.84'><url><loc>https://example.com/café</loc><lastmod>2025-02-01</lastmod></url><url><loc>https://example.com/a</loc><lastmod>2025-12-31</lastmod><changefreq>daily</changefreq><priority>0.8</priority></url></urlset>"
            })
    void filesAsPeopleSaveThemGiveTheCleanSitemap(String content) throws IOException {
        list(content);
        assertSameAsClean();
    }

    @Test
    void utf16AndGzipToo() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(("\uFEFF" + CLEAN.replace(',', '\t')).getBytes(StandardCharsets.UTF_16LE));
        }
        list("list", packed.toByteArray(), TableOptions.DEFAULTS);
        assertSameAsClean();
    }

    @Test
    void aWorkbookWithATitleAndDateCells() throws IOException {
        ByteArrayOutputStream xlsx = new ByteArrayOutputStream();
        try (Workbook book = new Workbook(xlsx, "test", "1.0")) {
            Worksheet first = book.newWorksheet("Pages");
            first.value(0, 0, "Our pages");
            List.of("URL", "Last modified", "Changefreq", "Priority")
                    .forEach(name -> first.value(2, 1 + "ULCP".indexOf(name.charAt(0)), name));
            first.value(3, 1, "/a");
            first.value(3, 2, LocalDateTime.of(2025, 12, 31, 18, 0));
            first.value(3, 3, "daily");
            first.value(3, 4, 0.8);
            Worksheet second = book.newWorksheet("More");
            second.value(0, 0, "/café");
            second.value(0, 1, LocalDate.of(2025, 2, 1));
        }
        list("list.xlsx", xlsx.toByteArray(), TableOptions.DEFAULTS);
        assertSameAsClean();
        assertThatThrownBy(() -> list("cut.xlsx", Arrays.copyOf(xlsx.toByteArray(), 900), TableOptions.DEFAULTS))
                .hasMessageContaining("cut.xlsx is damaged");
    }

    @Test
    void otherHeadersNeedColumns() throws IOException {
        byte[] german = CLEAN.replace("url,lastmod", "Seite,Geändert").getBytes(UTF_8);
        assertThatThrownBy(() -> list("list", german, TableOptions.DEFAULTS))
                .hasMessageContaining("list:1")
                .hasMessageContaining("--columns");

        for (String columns : List.of("url=Seite,lastmod=geändert", "Seite=url,Geändert=lastmod", "url,lastmod")) {
            out = temp.resolve("out");
            list(
                    "list",
                    german,
                    new TableOptions(Columns.parse(List.of(columns.split(",", -1))), TableOptions.DEFAULTS.dates()));
            assertSameAsClean();
        }
    }

    @Test
    void aPlainListKeepsTheCommasAndSpacesInItsUrls() throws IOException {
        list("/a,b\n/map/@50.1,0.5;z\n/my page\nabout\n```\n");

        assertThat(paths()).containsExactly("/a,b", "/about", "/map/@50.1,0.5;z", "/my%20page");
    }

    @Test
    void aTableWithOldMacLineEndsIsOneHoweverLong() throws IOException {
        list(CLEAN.replace("\n", "\r") + "/café,2025-02-01\r".repeat(5000));

        assertSameAsClean();
    }

    @Test
    void noHalfUrlAndNoOtherHostBecomesAPath() throws IOException {
        list("url,lastmod\n/a,b,2025-01-01\nblog.example.com/c\nother.org/d\nv1.2/e\n/f,Dec 31, 2025\n");

        assertThat(paths()).containsExactly("/f", "/v1.2/e");
        assertThat(warnings).anyMatch(warning -> warning.startsWith("list:2") && warning.contains("cut in two"));
    }

    @Test
    void aFileOfAnotherKindIsCalledByItsName() {
        assertThatThrownBy(() -> list("{\\rtf1\\ansi https://example.com/a}")).hasMessageContaining("RTF");
        assertThatThrownBy(() -> list("{\"products\": [{\"url\": \"/a\"}]}")).hasMessageContaining("no list of pages");
    }

    @Test
    void everyBadRowOrValueIsNamedByItsLine() throws IOException {
        BuildResult result = list(
                "url,lastmod,changefreq,priority\n/a,soon,often,7\nnot a url,,,\n,2025-01-01,,\nmailto:a@example.com\nhttps://other.example/\n/b,2999-01-01\nTotal,6\n/post/[id]\n/c,2025-01-01,daily,0,8\n");

        assertThat(paths()).containsExactly("/a", "/b", "/c");
        assertThat(values("priority")).isEmpty();
        assertThat(warnings.stream().map(warning -> warning.split(":", -1)[1]))
                .containsExactlyInAnyOrder("2", "2", "2", "3", "4", "5", "6", "7", "8", "9", "10");
        assertThat(result.build().counts().skipped())
                .isEqualTo(Map.of(SkipReason.INVALID_URL, 5L, SkipReason.OUT_OF_SCOPE, 1L));
    }

    @Test
    void whatCannotBeReadForSurePublishesNothing() {
        assertThatThrownBy(() -> list("/a,01/02/2025\n/b,03/04/2025\n"))
                .hasMessageContaining("list:1")
                .hasMessageContaining("--date-format");
        assertThatThrownBy(() -> list("/a,01/02/2025\n/b,13/04/2025\n/c,04/13/2025"))
                .hasMessageContaining("both orders");
        assertThatThrownBy(() -> list("list", CLEAN.getBytes(ISO_8859_1), TableOptions.DEFAULTS))
                .hasMessageContaining("--encoding");
        assertThatThrownBy(() -> list("url,title\n/a,\"open\n/b,x\n/c,\"y\"\n"))
                .hasMessageContaining("list:2: a quotation mark");
        assertThatThrownBy(() -> list("[\"/a\",\n\"/b\""))
                .hasMessageContaining("list:2")
                .hasMessageContaining("cut short");
        assertThatThrownBy(() -> list("<urlset><url><loc>https://example.com/a</loc></url>"))
                .isInstanceOf(Failure.class);
        assertThat(out.resolve("sitemap.xml")).doesNotExist();
    }

    @Test
    void whatListPrintsReadsBackWithoutLoss() throws IOException {
        RandomEntries random = new RandomEntries(11);
        Map<Url, Entry> entries = new TreeMap<>();
        while (entries.size() < 150) {
            Entry entry = random.next(1).get(0);
            entries.put(
                    Url.parse(PUBLIC + "/p" + entries.size()),
                    entry.withLoc(Url.parse(PUBLIC + "/p" + entries.size())));
        }

        Source direct = (settings, listener) -> context -> {
            for (Entry entry : entries.values()) {
                Claims.add(context, entry, "", Place.of("test"));
            }
        };
        build(settings().baseUrl(Url.parse(PUBLIC)), direct);
        Map<String, String> expected = SitemapFiles.digests(out);

        for (RowFormat format : List.of(RowFormat.CSV, RowFormat.JSONL)) {
            StringWriter text = new StringWriter();
            RowFormat.Printer printer = format.printTo(text);
            for (Entry entry : entries.values()) {
                printer.print(entry);
            }
            out = temp.resolve(format.name());
            list(text.toString());
            assertThat(SitemapFiles.digests(out)).isEqualTo(expected);
        }
    }

    @Test
    void orderNeverMatters_andEachPageAppearsOnce() throws IOException {
        Random random = new Random(2);
        List<String> endings = List.of("", "/", "/index.html", ".html", "-b", "//", "/?x=1", "/a");
        List<String> rows = new ArrayList<>();
        for (int i = 0; i < 400; i++) {
            rows.add("/" + (char) ('a' + random.nextInt(20)) + endings.get(random.nextInt(8))
                    + endings.get(random.nextInt(3)) + ",2025-01-" + (10 + random.nextInt(19)));
        }
        list(String.join("\n", rows));
        Map<String, String> first = SitemapFiles.digests(out);
        assertThat(paths()).isSorted();
        assertThat(paths().stream()
                        .filter(path -> !path.contains("?"))
                        .map(path ->
                                Spellings.folderForm(Url.parse(PUBLIC + path)).toString())
                        .filter(url -> !url.endsWith(".html/")))
                .doesNotHaveDuplicates();

        Collections.shuffle(rows, random);
        list(String.join("\n", rows));
        assertThat(SitemapFiles.digests(out)).isEqualTo(first);
    }

    @Test
    void whatACrawlLearnsWins_underAnySpelling() throws IOException {
        site.page("/", "/team/", "/gone", "/hidden/")
                .page("/team/")
                .on("/hidden/", TestSite.Reply.html(TestSite.document("h", "<meta name=robots content=noindex>", "x")));
        Path list = file("list.txt", "/team/index.html priority=0.2\n/gone\n/hidden\n/unlinked\n");

        build(
                settings(),
                new ListSource(Input.of(list)),
                new CrawlSource(site.url("/")),
                new ListSource(Input.of(list)));

        assertThat(paths()).containsExactly("/", "/team/", "/unlinked");
        assertThat(values("priority")).containsEntry("/team/", "0.2");
        assertThat(reason("/team/index.html")).isEqualTo("duplicate");
        assertThat(site.takePaths()).doesNotContain("/unlinked");
    }

    @Test
    void aFolderWithCleanUrlsTakesAListsHtmlSpelling() throws IOException {
        file("about.html", TestSite.html("About"));

        build(
                settings(Option.CLEAN_URLS).baseUrl(Url.parse(PUBLIC)),
                new FolderSource(temp.resolve("site")),
                new ListSource(Input.of(file("list.txt", "/about.html lastmod=2020-01-01"))));

        assertThat(values("lastmod")).isEqualTo(Map.of("/about", "2020-01-01"));
        assertThat(paths()).hasSize(1);
    }

    @Test
    void aRemoteSitemapMustBeReadWhole() throws IOException {
        site.on(
                "/old.xml",
                TestSite.Reply.text(
                        "<sitemapindex><sitemap><loc>" + site.url("/part.txt") + "</loc></sitemap></sitemapindex>"));
        assertThatThrownBy(() -> build(settings(), new RemoteSitemapSource(site.url("/old.xml"))))
                .hasMessageContaining("answered 404");

        site.on("/part.txt", TestSite.Reply.text(site.url("/a")));
        build(settings(), new RemoteSitemapSource(site.url("/old.xml")));
        assertThat(SitemapFiles.urls(out)).containsExactly(site.url("/a"));
    }
}
