package dev.portolan.builder.source.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.portolan.builder.BuildFixture;
import dev.portolan.builder.TestSite;
import dev.portolan.builder.settings.Option;
import dev.portolan.protocol.Needs;
import dev.portolan.protocol.SitemapFiles;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FolderTest extends BuildFixture {
    private Path page(String name, String... links) throws IOException {
        return file(name, TestSite.html(name, links));
    }

    @Test
    void listsPagesAndLeavesOutErrorPagesStubsAndHiddenFiles() throws Exception {
        page("index.html", "team/index.html", "team", "missing.html", "logo.png");
        for (String name : List.of(
                "team/index.html",
                "unlinked.HTM",
                "404.html",
                "de/404.html",
                ".git/x.html",
                "a/.hidden.html",
                "private/x.html",
                "google0123456789abcdef.html")) {
            page(name);
        }
        file("robots.txt", "User-agent: *\nDisallow: /private/\n");
        file("old.html", "<meta http-equiv=refresh content='0;url=team/'>");
        file("older.html", "<script>window.location.replace('team/')</script>");
        file("paper.pdf", "%PDF");
        Files.createSymbolicLink(temp.resolve("site/team/loop"), temp.resolve("site"));
        Files.createSymbolicLink(temp.resolve("site/broken.html"), temp.resolve("nowhere"));

        scan();
        assertThat(paths()).containsExactly("/", "/team/", "/unlinked.HTM");
        assertThat(Stream.of("/404.html", "/old.html", "/private/x.html", "/missing.html", "/team/index.html")
                        .map(path -> assertDoesNotThrow(() -> reason(path))))
                .containsExactly("soft-404", "redirect", "robots-txt", "not-found", "duplicate");
        scan(Option.DOCUMENTS);
        assertThat(paths()).contains("/paper.pdf");
        SitemapFiles.assertPassesSchemas(out);
    }

    @Test
    void anyFileNameWorks() throws IOException {
        // Under the C locale, only a URI can give a file this name.
        Files.move(page("world.html"), Path.of(URI.create(temp.toUri() + "site/%D0%BC%D0%B8%D1%80.html")));
        for (String name : List.of(
                "a b.html", "50%.html", "x%20y.html", "q?a#b.html", "c:d&e.html", "docs\\a.html", "tab\t.html")) {
            page(name);
        }
        scan();
        assertThat(paths())
                .containsExactlyInAnyOrder(
                        "/a%20b.html",
                        "/50%25.html",
                        "/x%2520y.html",
                        "/q%3Fa%23b.html",
                        "/%D0%BC%D0%B8%D1%80.html",
                        "/c:d&e.html",
                        "/docs/a.html",
                        "/tab%09.html");
    }

    @Test
    void cleanUrlsDropTheExtensionAndABasePathIsAppliedOnce() throws IOException {
        page("index.html", "/manual/start.html");
        page("start.html");
        build(
                settings(Option.CLEAN_URLS).baseUrl(Url.parse(PUBLIC + "/manual")),
                new FolderSource(temp.resolve("site")));
        assertThat(paths()).containsExactly("/manual/", "/manual/start");
    }

    @Test
    void aPageIsListedUnderTheSpellingThatItsCanonicalAsksFor() throws IOException {
        page("index.html");
        file("about.html", "<link rel=canonical href=https://example.com/about>About");
        file("copy.html", "<link rel=canonical href=/index.html>Copy");
        scan();
        assertThat(paths()).containsExactly("/", "/about");
    }

    @Test
    void aSiteThatNumbersItsPagesKeepsPage404() throws IOException {
        for (int number = 398; number < 406; number++) {
            page(number + ".html");
        }
        scan();
        assertThat(paths()).hasSize(8);
        assertThat(values("priority").values()).doesNotContain("1.0");
    }

    @Test
    void fileTimesCountUnlessNearlyAllShareOneAndATouchChangesNothing() throws IOException {
        for (int i = 0; i < 5; i++) {
            page(i + ".html");
        }
        Path old = Files.setLastModifiedTime(page("old.html"), FileTime.from(Instant.parse("2020-01-02T03:04:05Z")));
        now = now.plusSeconds(60);
        scan();
        Files.setLastModifiedTime(old, FileTime.from(Instant.parse("2021-01-01T00:00:00Z")));
        scan();
        assertThat(values("lastmod")).isEqualTo(Map.of("/old.html", "2020-01-02T03:04:05Z"));

        FileTime time = Files.getLastModifiedTime(old);
        Files.setLastModifiedTime(Files.writeString(old, Files.readString(old).replace("All", "Any")), time);
        scan();
        assertThat(values("lastmod")).isEqualTo(Map.of("/old.html", now.toString()));
    }

    @Test
    void firstDatesComeFromGitButNeverFromAShallowClone() throws Exception {
        page("index.html");
        page("a b/100%.html");
        page("edited.html");
        git("2020-01-01T00:00:00Z", "init", "-q");
        git("2020-01-01T00:00:00Z", "add", "site");
        git("2020-01-01T00:00:00Z", "commit", "-qm", "one");
        page("index.html", "edited.html");
        git("2021-06-07T08:09:10Z", "commit", "-qam", "two");
        page("edited.html", "index.html");
        now = now.plusSeconds(60);

        scan();
        assertThat(values("lastmod"))
                .isEqualTo(Map.of("/", "2021-06-07T08:09:10Z", "/a%20b/100%25.html", "2020-01-01T00:00:00Z"));

        git("2022-01-01T00:00:00Z", "clone", "-q", "--depth=1", temp.toUri().toString(), "shallow");
        out = temp.resolve("out2");
        build(
                settings().state(temp.resolve("state2")).baseUrl(Url.parse(PUBLIC)),
                new FolderSource(temp.resolve("shallow/site")));
        assertThat(values("lastmod")).isEmpty();
    }

    private void git(String date, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Needs.program("git"),
                "-c",
                "user.name=Test",
                "-c",
                "user.email=test@example.com",
                "-c",
                "commit.gpgsign=false"));
        command.addAll(List.of(arguments));
        ProcessBuilder git =
                new ProcessBuilder(command).directory(temp.toFile()).redirectErrorStream(true);
        git.environment().putAll(Map.of("GIT_AUTHOR_DATE", date, "GIT_COMMITTER_DATE", date));
        Process process = git.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    @Test
    void aHalfBuiltFolderDoesNotReplaceAnotherToolsSitemap() throws IOException {
        page("index.html");
        String urls = IntStream.range(0, 20)
                .mapToObj(i -> "<url><loc>" + PUBLIC + "/p" + i + "/index.html</loc></url>")
                .collect(Collectors.joining());
        Files.writeString(Files.createDirectories(out).resolve("sitemap.xml"), "<urlset>" + urls + "</urlset>");
        assertThat(scan().refusal()).contains("--allow-shrink");

        for (int i = 0; i < 20; i++) {
            page("p" + i + "/index.html");
        }
        assertThat(scan().refusal()).isNull();
    }

    @Test
    void buildingIntoTheFolderItselfGivesTheSameBytesEachTime() throws IOException {
        page("index.html", "sitemap.html", "a.html");
        page("a.html");
        file("robots.txt", "User-agent: *\nAllow: /");
        out = temp.resolve("site");
        scan(Option.HTML, Option.TEXT, Option.ROBOTS);
        Map<String, String> first = SitemapFiles.digests(out);

        scan(Option.HTML, Option.TEXT, Option.ROBOTS);

        assertThat(SitemapFiles.digests(out)).isEqualTo(first);
        assertThat(out.resolve("sitemap.txt")).hasContent(PUBLIC + "/\n" + PUBLIC + "/a.html");
    }
}
