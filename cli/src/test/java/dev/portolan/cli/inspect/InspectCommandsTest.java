package dev.portolan.cli.inspect;

import static dev.portolan.protocol.Samples.index;
import static dev.portolan.protocol.Samples.listing;
import static dev.portolan.protocol.Samples.url;
import static dev.portolan.protocol.Samples.urlset;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.cli.Main;
import dev.portolan.cli.terminal.Terminal;
import dev.portolan.protocol.SitemapFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class InspectCommandsTest {
    private static final String FAULTY =
            urlset(url("/a", "<priority>100%\u009B&lt;/x&gt;\n::error::</priority>"), url("/a"));

    @TempDir
    Path folder;

    private String stdin = "";
    private String out = "";
    private String err = "";

    private int run(String... arguments) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int status = run(bytes, arguments);
        out = bytes.toString(UTF_8);
        return status;
    }

    private int run(OutputStream stdout, String... arguments) {
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = Main.run(
                new Terminal(new ByteArrayInputStream(stdin.getBytes(UTF_8)), stdout, errors, false), arguments);
        err = errors.toString(UTF_8);
        return status;
    }

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private JsonNode json() {
        return JsonMapper.shared().readTree(out);
    }

    private static OutputStream failing(String message) {
        return new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException(message);
            }
        };
    }

    @Test
    void listPrintsUrlsOrAnIndexsOwnChildren() throws IOException {
        file("part.xml", urlset(url("/b", "<priority>0.5</priority>"), url("/a")));
        file("sitemap.xml", index("/part.xml"));

        assertThat(run("list", folder.toString())).isZero();
        assertThat(out).isEqualTo("https://example.com/b\nhttps://example.com/a\n");
        assertThat(run("list", folder.toString(), "--no-follow")).isZero();
        assertThat(out).isEqualTo("https://example.com/part.xml\n");
        assertThat(run("list", folder.toString(), "--format", "csv")).isZero();
        assertThat(out).startsWith("url,lastmod,").contains("\nhttps://example.com/b,,,0.5,,,,\n");
        assertThat(run("list", folder.toString(), "--format", "jsonl")).isZero();
        assertThat(out).startsWith("{\"url\":\"https://example.com/b\",\"priority\":0.5}\n");
        assertThat(err).isEmpty();
    }

    @Test
    void listGivesWhatATruncatedFileHoldsAndExits1() {
        stdin = listing("/a", "/b").replaceFirst("(?s)/b.*", "");

        assertThat(run("list", "-")).isEqualTo(1);
        assertThat(out).isEqualTo("https://example.com/a\n");
        assertThat(err).contains("stdin:4:", "truncated");
    }

    @Test
    void aClosedPipeIsNoFaultButAFullDiskIs() throws IOException {
        String file = file("s.xml", listing("/a"));

        assertThat(run(failing("Broken pipe"), "list", file)).isZero();
        assertThat(run(failing("Broken pipe"), "list", "--help")).isZero();
        assertThat(err).isEmpty();
        assertThat(run(failing("No space left on device"), "list", "--help")).isEqualTo(3);
        assertThat(run(failing("No space left on device"), "list", file)).isEqualTo(3);
        assertThat(err).contains("No space left");
    }

    @Test
    void unreadableInputExits2() throws IOException {
        assertThat(run("list", file("page.xml", "<html>"))).isEqualTo(2);
        assertThat(run("check", "example.com")).isEqualTo(2);
        assertThat(err).contains("no such file", "https://example.com");
        assertThat(run("diff", "-", "-")).isEqualTo(2);
    }

    @Test
    void checkFailsOnErrorsAndWithStrictOnWarnings() throws IOException {
        String twice = file("twice.xml", listing("/a", "/a"));

        assertThat(run("check", twice)).isZero();
        assertThat(out)
                .startsWith(twice + ":4:6: warning: ")
                .endsWith("[duplicate-url]\n2 URLs in 1 file: 0 errors, 1 warning\n");
        assertThat(run("check", twice, "--strict")).isEqualTo(1);
        assertThat(run("check", twice, "--location", "https://example.com/dir/sitemap.xml"))
                .isEqualTo(1);
        assertThat(out).contains("[out-of-scope]");
    }

    @Test
    void checkAsJson() throws IOException {
        assertThat(run("check", file("s.xml", FAULTY), "--json")).isEqualTo(1);

        assertThat(json().propertyNames()).containsExactly("urls", "errors", "warnings", "findings");
        assertThat(out).startsWith("{\"urls\":2,\"errors\":1,\"warnings\":1,");
        assertThat(json().get("findings").get(0).propertyNames())
                .containsExactly("severity", "code", "file", "line", "column", "message");
        assertThat(json().at("/findings/0/code").asString()).isEqualTo("invalid-priority");
        assertThat(json().at("/findings/1/line").intValue()).isEqualTo(5);
    }

    @Test
    void aFilesTextStaysTextInEveryFormat() throws IOException {
        String file = file("a,b.xml", FAULTY);

        run("check", file);
        assertThat(out).hasLineCount(3).doesNotContain("\u009B");

        run("check", file, "--format", "github");
        assertThat(out)
                .hasLineCount(3)
                .startsWith("::error file=")
                .contains("a%2Cb.xml,line=3,col=38,title=invalid-priority::", "100%25");

        run("check", file, "--format", "junit");
        Element suite = SitemapFiles.parse(Path.of(file("junit.xml", out)));
        assertThat(suite.getAttribute("tests")).isEqualTo("2");
        assertThat(suite.getAttribute("failures")).isEqualTo("1");
        assertThat(SitemapFiles.elements(suite, "failure"))
                .singleElement()
                .satisfies(
                        failure -> assertThat(failure.getAttribute("message")).contains("</x>"));
    }

    @Test
    void repeatsAreGroupedOnATerminalAlone() throws IOException {
        String file = file(
                "s.xml",
                urlset(IntStream.range(0, 10)
                        .mapToObj(i -> url("/" + i, i < 9 ? "<lasmod/>" : "<changefrec/>"))
                        .toArray(String[]::new)));
        run("check", file);
        assertThat(out).hasLineCount(11);

        System.setProperty(CheckCommand.ON_SCREEN, "true");
        try {
            run("check", file);
            assertThat(out).hasLineCount(6).contains("6 more like this", "<changefreq>");
            run("check", file, "--all");
            assertThat(out).hasLineCount(11);
        } finally {
            System.clearProperty(CheckCommand.ON_SCREEN);
        }
    }

    @Test
    void diffPrintsTheDifferencesAndExits1() throws IOException {
        String old = file("old.xml", urlset(url("/gone"), url("/page", "<lastmod>2024-01-01</lastmod>")));
        String now = file("new.txt", "https://example.com/page\nhttps://example.com/new");

        assertThat(run("diff", old, old)).isZero();
        assertThat(out).isEmpty();
        assertThat(run("diff", old, now)).isEqualTo(1);
        assertThat(out.lines())
                .containsExactly(
                        "- https://example.com/gone",
                        "+ https://example.com/new",
                        "~ https://example.com/page  lastmod 2024-01-01 -> none");
        assertThat(run("diff", old, now, "--json")).isEqualTo(1);
        assertThat(json().at("/added/0/url").asString()).endsWith("/new");
        assertThat(json().at("/removed/0/url").asString()).endsWith("/gone");
        assertThat(json().at("/changed/0/old/lastmod").asString()).isEqualTo("2024-01-01");
    }

    @Test
    void diffComparesNothingWhenAPartIsMissing() throws IOException {
        assertThat(run("diff", file("old.xml", listing("/a")), file("new.xml", index("/gone.xml"))))
                .isEqualTo(2);
        assertThat(out).isEmpty();
        assertThat(err).contains("gone.xml");
    }
}
