package dev.portolan.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every reader gives the same result for a file however an editor, a shell or an old system saved it. */
class SavedFilesTest {
    private static final String SITE = "https://example.com";
    private static final String PAGE = SITE + "/caf%C3%A9";
    private static final String HTML = """
            <!DOCTYPE html>
            <html><head>
            <meta charset="utf-8">
            <title>Home</title></head>
            <body><main><p>Words.</p><img
            src="/café.jpg" alt=""></main></body></html>
            """;

    @TempDir
    Path temp;

    private enum Saving {
        PLAIN(text -> text.getBytes(UTF_8)),
        CRLF(text -> text.replace("\n", "\r\n").getBytes(UTF_8)),
        CR(text -> text.replace("\n", "\r").getBytes(UTF_8)),
        NO_FINAL_LINE_END(text -> text.strip().getBytes(UTF_8)),
        BLANK_LINES(text -> ("\n" + text.replace("\n", " \t\n\n")).getBytes(UTF_8)),
        NOTEPAD(text -> ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_8)),
        POWERSHELL(text -> ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_16LE)),
        BIG_ENDIAN(text -> text.getBytes(StandardCharsets.UTF_16)),
        JOINED_GZIP(SavedFilesTest::gzipInTwoMembers);

        @SuppressWarnings("ImmutableEnumChecker")
        private final Function<String, byte[]> bytes;

        Saving(Function<String, byte[]> bytes) {
            this.bytes = bytes;
        }
    }

    private static final Map<String, String> FILES = new TreeMap<>(Map.of(
            "list.txt", "# pages\n/café lastmod=2025-02-01\n",
            "list.csv", "Title;Address;Last modified\n\"Café; bar\";/café;1.2.2025\n",
            "list.tsv", "/café\t2025-02-01\n",
            "list.json", "[\n{\"url\": \"/café\",\n\"lastmod\": \"2025-02-01\"}\n]\n",
            "list.jsonl", "{\"url\": \"/café\"}\n{\"url\": \"/café\", \"lastmod\": \"2025-02-01\"}\n",
            "map.xml",
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<urlset>\n<url><loc>" + SITE
                            + "/café</loc>\n<lastmod>2025-02-01</lastmod></url>\n</urlset>\n",
            "map.txt", SITE + "/café\n",
            "access.log", visit(1) + visit(2) + visit(3),
            "index.html", HTML,
            "portolan.toml", "sources = [\"two.txt\"]\n# Only one\ninclude = [\"/café\"]\n"));

    private static String visit(int visitor) {
        return "203.0.113." + visitor + " - - [04/Mar/2026:10:00:00 +0000] \"GET /café HTTP/1.1\" 200 5\n";
    }

    private static byte[] gzipInTwoMembers(String text) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        for (String half : List.of(text.substring(0, 9), text.substring(9))) {
            try (OutputStream member = new GZIPOutputStream(packed)) {
                member.write(half.getBytes(UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return packed.toByteArray();
    }

    /** TOML forbids a bare CR, and a browser unpacks no file of its own accord. */
    static Stream<Arguments> savedFiles() {
        return FILES.keySet().stream()
                .flatMap(name -> Stream.of(Saving.values())
                        .filter(saving -> !(name.endsWith(".toml") && saving == Saving.CR))
                        .filter(saving -> !(name.endsWith(".html") && saving == Saving.JOINED_GZIP))
                        .map(saving -> Arguments.of(name, saving)));
    }

    @ParameterizedTest
    @MethodSource("savedFiles")
    void givesTheSamePage(String name, Saving saving) throws IOException {
        Path folder = Files.createDirectory(temp.resolve("in"));
        Path file = Files.write(folder.resolve(name), saving.bytes.apply(FILES.get(name)));
        Files.writeString(folder.resolve("two.txt"), "/café\n/other\n");

        switch (name) {
            case "index.html" -> assertThat(build(folder, "--images")).contains(">" + PAGE + ".jpg<");
            case "access.log" -> assertThat(build("--log", file)).contains(">" + PAGE + "<");
            case "portolan.toml" ->
                assertThat(build("--config", file)).contains(">" + PAGE + "<").doesNotContain("other");
            case "map.txt" -> assertThat(Run.of("list", file)).isEqualTo(new Run(0, PAGE + "\n", ""));
            default -> assertThat(build(file)).contains("<loc>" + PAGE + "</loc><lastmod>2025-02-01</lastmod>");
        }
    }

    @ParameterizedTest
    @CsvSource({"map.xml, UTF-8", "index.html, utf-8"})
    void markupMayBeInTheEncodingThatItDeclares(String name, String declared) throws IOException {
        Path folder = Files.createDirectory(temp.resolve("in"));
        Path file =
                Files.writeString(folder.resolve(name), FILES.get(name).replace(declared, "windows-1252"), ISO_8859_1);

        assertThat(build(name.endsWith(".xml") ? file : folder, "--images")).contains(">" + PAGE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"list.txt", "list.csv", "list.json", "list.jsonl"})
    void aListInAnotherEncodingIsReadOnceThatIsNamed(String name) throws IOException {
        Path file = Files.writeString(temp.resolve(name), FILES.get(name), ISO_8859_1);

        assertThat(run(file).err()).contains("--encoding windows-1252");
        assertThat(temp.resolve("out/sitemap.xml")).doesNotExist();
        assertThat(build(file, "--encoding", "windows-1252")).contains(">" + PAGE + "<");
    }

    @ParameterizedTest
    @CsvSource({"caf\u00E9, cafe\u0301", "cafe\u0301, caf\u00E9"})
    void aPatternMatchesAnAccentHoweverItIsStored(String typed, String stored) throws IOException {
        Path file = Files.writeString(temp.resolve("list.txt"), "/open\n/" + stored + "/secret\n");

        assertThat(build(file, "--exclude", "/" + typed + "/**"))
                .contains("/open")
                .doesNotContain("secret");
    }

    @Test
    void aPageInAnEncodingThatItDoesNotDeclareGivesNoGarbledAddress() throws IOException {
        Path folder = Files.createDirectory(temp.resolve("in"));
        Files.writeString(folder.resolve("index.html"), HTML.replace("<meta charset=\"utf-8\">", ""), ISO_8859_1);

        assertThat(build(folder, "--images")).contains(SITE + "/<").doesNotContain("%EF%BF%BD");
    }

    private Run run(Object... source) {
        List<Object> arguments = new ArrayList<>(List.of(
                "build",
                "--no-verify",
                "--base-url",
                SITE,
                "--out",
                temp.resolve("out"),
                "--state",
                temp.resolve("state")));
        arguments.addAll(List.of(source));
        return Run.of(arguments.toArray());
    }

    private String build(Object... source) throws IOException {
        Run run = run(source);
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.err()).doesNotContain("warning");
        return Files.readString(temp.resolve("out/sitemap.xml"));
    }
}
