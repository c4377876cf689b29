package dev.portolan.cli.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.TestSite;
import dev.portolan.cli.Run;
import dev.portolan.protocol.Needs;
import dev.portolan.protocol.SitemapFiles;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourcesCommandTest {
    @TempDir
    Path temp;

    private Path write(String name, String content) throws IOException {
        return Files.writeString(temp.resolve(name), content);
    }

    private Run build(Object... arguments) {
        return Run.of(Stream.concat(
                        Stream.of("build", "--out", temp.resolve("out"), "--state", temp.resolve("state")),
                        Stream.of(arguments))
                .toArray());
    }

    private List<String> urls() {
        return SitemapFiles.urls(temp.resolve("out"));
    }

    @Test
    void oneBuildMergesACrawlACsvAndALog() throws IOException {
        try (TestSite site = new TestSite().page("/", "/linked").page("/linked").page("/visited")) {
            Path log = write(
                    "access.log",
                    IntStream.range(1, 4)
                            .mapToObj(i -> "203.0.113." + i
                                    + " - - [04/Mar/2025:10:00:00 +0000] \"GET /visited HTTP/1.1\" 200 5\n")
                            .collect(Collectors.joining()));

            Run run =
                    build(site.url("/"), write("extra.csv", "url,priority\n/listed,0.4\n/linked,0.2\n"), "--log", log);

            assertThat(run.status()).as(run.err()).isZero();
            assertThat(urls())
                    .isEqualTo(Stream.of("/", "/linked", "/listed", "/visited")
                            .map(site::url)
                            .toList());
            assertThat(Run.of("explain", "/visited", "--state", temp.resolve("state"), "--json")
                            .json()
                            .get("priorityFrom")
                            .asString())
                    .isEqualTo("visits");
        }
    }

    @Test
    void aRealLogGivesASitemapOffline() {
        Run run = build(
                "--base-url",
                "https://example.com",
                "--no-verify",
                "--log",
                Needs.data("logs/elastic/apache_logs.log"));

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(urls())
                .contains("https://example.com/projects/xdotool/")
                .noneMatch(url -> url.matches(".*(\\?.*|\\.(png|css|js|ico|txt))"));
    }

    @Test
    void stdinGivesTheBaseUrlByItsFirstUrl() {
        Run run = Run.withInput(
                "/first\nhttps://example.com:8443/deep/page\n",
                "build",
                "-",
                "--out",
                temp.resolve("out"),
                "--state",
                temp.resolve("state"));

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(urls()).containsExactly("https://example.com:8443/deep/page", "https://example.com:8443/first");
    }

    @Test
    void aListLargerThanTheHeapBuilds() throws Exception {
        try (Writer list = Files.newBufferedWriter(temp.resolve("list.txt"))) {
            for (int i = 0; i < 400_000; i++) {
                list.write("https://example.com/" + "long-".repeat(30) + (i * 7919L % 400_000) + "/\n");
            }
        }

        Run run = Run.toEnd(
                Run.process(List.of("-Xmx56m"), "build", "list.txt", "--state", "state", "--max-urls", 5000, "--json")
                        .directory(temp.toFile()));

        assertThat(run.json().path("listed").asLong()).as(run.err()).isEqualTo(400_000);
    }

    @Test
    void ambiguousInputExits2UntilItsFlagIsGiven() throws IOException {
        Path list = Files.write(
                temp.resolve("list.csv"), "https://example.com/café;01/02/2025 10:00\n".getBytes(ISO_8859_1));

        assertThat(build(list)).matches(run -> run.status() == 2 && run.err().contains("--encoding"));
        assertThat(build(list, "--encoding", "latin1"))
                .matches(run -> run.status() == 2 && run.err().contains("--date-format"));
        assertThat(build(list, "--encoding", "latin1", "--date-format", "dd/MM/yyyy", "--timezone", "Europe/Prague")
                        .status())
                .isZero();
        assertThat(temp.resolve("out/sitemap.xml")).content().contains("/caf%C3%A9", "2025-02-01T10:00:00+01:00");
    }

    @Test
    void aSettingsFileRepeatsTheJob_withItsPathsRelativeToItself() throws Exception {
        write("list.txt", "/\n/products/a\n/products/b priority=0.1\n/blog/c\n/tmp/d\n");
        Path config = write("portolan.toml", """
                sources = ["list.txt"]
                base-url = "https://${SITE}"
                out = "out"
                state = "state"
                exclude = "/tmp/**"
                max-urls = 100
                text = true

                [[rules]]
                path = "/products/**"
                priority = 0.9

                [[rules]]
                path = "/**"
                changefreq = "weekly"

                [sections]
                products = ["/products/**"]
                """);
        ProcessBuilder bare = Run.process(List.of(), "build").directory(temp.toFile());
        bare.environment().put("SITE", "example.com");

        assertThat(Run.toEnd(bare).err()).isEmpty();
        assertThat(SitemapFiles.entries(temp.resolve("out")).stream()
                        .map(entry -> SitemapFiles.text(entry, "priority") + SitemapFiles.text(entry, "changefreq")))
                .containsExactly("weekly", "weekly", "0.9weekly", "0.1weekly");
        assertThat(SitemapFiles.parts(temp.resolve("out")).get(1).getFileName())
                .asString()
                .startsWith("sitemap-products-");
        assertThat(temp.resolve("out/sitemap.txt")).exists();
        assertThat(Run.of("build", "--config", config).err()).contains("portolan.toml:2", "SITE, which is not set");

        assertThat(Run.of(
                                "build",
                                "--config",
                                config,
                                "--base-url",
                                "https://example.com",
                                "--exclude",
                                "/blog/**",
                                "--text=false")
                        .status())
                .isZero();
        assertThat(urls()).contains("https://example.com/tmp/d").doesNotContain("https://example.com/blog/c");
        assertThat(temp.resolve("out/sitemap.txt")).doesNotExist();

        write("portolan.toml", "state = 'state'");
        assertThat(Run.of("explain", "/products/a", "--config", config).out()).contains("is listed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            base_url = 'x'                     | :2: 'base_url' is an unknown key. Did you mean 'base-url'?
            exlcude = []                       | Did you mean 'exclude'?
            gzip = 'yes'                       | 'gzip' must be true or false
            max-urls = 'many'                  | :2: 'max-urls' is wrong
            location = ['a', 'b']              | takes one value
            gzip true                          | :2: this is not TOML
            [[rules]];path = '/';priorty = 1   | Did you mean 'priority'?
            [[rules]];path = '/';priority = 7  | from 0.0 to 1.0
            [[rules]];path = '/';gzip = true   | must stand above
            [sections];location = 'x'          | must stand above
            [sections];Shop = '/shop'          | lower-case
            basic-auth = 'ann:hush'            | holds a secret
            proxy = 'http://ann:hush@[::1]:1'  | holds a secret
            """)
    void aWrongSettingIsNamed(String lines, String message) throws IOException {
        Run run = build("--config", write("site.toml", "# mine\n" + lines.replace(';', '\n')));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message).doesNotContain("hush");
    }

    @Test
    void aPortIsNoSecret() throws IOException {
        assertThat(build("--config", write("site.toml", "base-url = 'http://localhost:8080/@ann/'"))
                        .err())
                .contains("name a source")
                .doesNotContain("secret");
    }
}
