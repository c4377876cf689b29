package dev.portolan.search.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.TestSite;
import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.state.Build;
import dev.portolan.protocol.Needs;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.PublishedFile;
import dev.portolan.search.SearchFixture;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.proof.Proof;
import dev.portolan.search.proof.ProofCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PublishingTest extends SearchFixture {
    private static final String GOOGLE_FILE = "google0123456789abcdef.html";
    private static final Map<Engine, List<Proof>> PROOFS = Map.of(
            Engine.GOOGLE,
            List.of(Proof.google("Downloads/" + GOOGLE_FILE)),
            Engine.BING,
            List.of(Proof.bing("ABCDEF0123456789")));

    /** Returns a command that copies into a folder and logs each name, unless a file in "broken" has that name. */
    private UploadCommand copier() throws IOException {
        Files.createDirectories(temp.resolve("broken"));
        Files.createDirectories(temp.resolve("www"));
        Path script = Files.writeString(temp.resolve("copy it.sh"), """
                cd "$(dirname "$0")"
                if [ -e "broken/$1" ]; then echo "no room for $1"; exit 7; fi
                cp "$2" www/ && echo "$1" >> log
                """);
        return UploadCommand.parse(Needs.program("sh") + " '" + script + "' {name}");
    }

    private List<String> takeUploads() throws IOException {
        List<String> names = Files.readAllLines(
                Files.writeString(temp.resolve("log"), "", StandardOpenOption.CREATE, StandardOpenOption.APPEND));
        Files.delete(temp.resolve("log"));
        return names;
    }

    @Test
    void proofsAreMadeOnceAndRestoredByBuildsWithoutTheFlags() throws IOException {
        Build build = publish(settings(), new Publishing(true, PROOFS, null));
        String key = key();
        publish();
        out = temp.resolve("wiped");
        publish(settings(), new Publishing(false, Map.of(), null));

        assertThat(out.resolve(key + ".txt")).hasContent(key);
        assertThat(out.resolve(GOOGLE_FILE)).hasContent("google-site-verification: " + GOOGLE_FILE);
        assertThat(out.resolve("BingSiteAuth.xml")).content().contains("<users>", "<user>ABCDEF0123456789</user>");
        assertThat(build + " " + notes).doesNotContain(key);

        state = temp.resolve("lost");
        publish();
        assertThat(key()).isEqualTo(key);
    }

    @Test
    void otherUsersOfBingKeepTheirCodes() throws IOException {
        Files.writeString(
                Files.createDirectory(out).resolve("BingSiteAuth.xml"), "<users><user>COLLEAGUE</user></users>");
        publish(settings(), new Publishing(false, PROOFS, null));
        publish(settings(), new Publishing(false, PROOFS, null));

        assertThat(out.resolve("BingSiteAuth.xml"))
                .content()
                .containsOnlyOnce("COLLEAGUE")
                .containsOnlyOnce("ABCDEF0123456789");
    }

    @Test
    void aDryRunWritesAndUploadsNothing() throws IOException {
        publish(settings(Option.DRY_RUN), new Publishing(true, PROOFS, copier()));

        assertThat(List.of(out, state)).noneMatch(Files::exists);
        assertThat(takeUploads()).isEmpty();
    }

    @Test
    void aTagCountsOnlyInTheHead() throws IOException {
        Proof tag = Proof.google("<meta name=\"google-site-verification\" content=\"Ab_c-12345\" />");
        site.on(
                "/",
                TestSite.Reply.html(TestSite.document("Home", "", tag.metaTag().orElseThrow())));
        assertThat(ProofCheck.ofSite(Url.parse(baseUrl), List.of(tag), fetch)
                        .get(0)
                        .presence()
                        .live())
                .isFalse();

        Proof code = Proof.bing("ABCDEF0123456789");
        site.on(
                "/",
                TestSite.Reply.html(TestSite.document(
                        "Home",
                        "<META content=Ab_c-12345 name=google-site-verification>"
                                + code.metaTag().orElseThrow(),
                        "")));
        assertThat(ProofCheck.ofSite(Url.parse(baseUrl), List.of(tag, code), fetch))
                .allMatch(check -> check.presence().live());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "../../etc/passwd", "short", "abcdefgh\"><script>"})
    void refusesWhatIsNoProof(String text) {
        assertThatThrownBy(() -> Proof.google(text)).isInstanceOf(Failure.class);
        assertThatThrownBy(() -> Proof.bing(text)).isInstanceOf(Failure.class);
        assertThatThrownBy(() -> Proof.indexNow(text)).isInstanceOf(Failure.class);
    }

    @Test
    void uploadsChangedFilesWithTheEntryLastAndRetriesWhatFailed() throws IOException {
        out = temp.resolve("it's $(not); a shell {name}");
        Publishing uploading = new Publishing(true, Map.of(), copier());
        addPages(20);
        Build first = publish(settings(Option.ROBOTS).maxUrls(8), uploading);
        assertThat(takeUploads())
                .hasSize(first.files().size() + 2)
                .startsWith(key() + ".txt", "robots.txt")
                .endsWith("sitemap.xml");
        publish(settings(Option.ROBOTS).maxUrls(8), uploading);
        assertThat(takeUploads()).isEmpty();

        pages.put("/a", 9);
        String part = publish(settings().maxUrls(8), new Publishing(false, Map.of(), null)).files().stream()
                .filter(PublishedFile::changed)
                .findFirst()
                .orElseThrow()
                .name();
        Files.createFile(temp.resolve("broken").resolve(part));
        assertThatThrownBy(() -> publish(settings(Option.ROBOTS).maxUrls(8), uploading))
                .hasMessageContainingAll("status 7", "no room for " + part);
        assertThat(takeUploads()).isEmpty();

        Files.delete(temp.resolve("broken").resolve(part));
        publish(settings(Option.ROBOTS).maxUrls(8), uploading);
        assertThat(takeUploads()).containsExactly(part, "sitemap.xml");
        served = temp.resolve("www");
        assertThat(submit(toIndexNow()).missing()).isEmpty();
    }

    @Test
    void namesTheServersObsoletePartsOnceTheNewIndexIsThere() throws IOException {
        Publishing uploading = new Publishing(false, Map.of(), copier());
        String part = publish(settings(Option.GZIP, Option.ROBOTS), uploading)
                .files()
                .get(0)
                .name();
        Path broken = Files.createFile(temp.resolve("broken/sitemap.xml"));
        assertThatThrownBy(() -> publish(settings(), uploading)).isInstanceOf(Failure.class);
        assertThat(notes).noneMatch(note -> note.contains("delete"));
        Files.delete(broken);
        publish(settings(), uploading);
        assertThat(notes).last().asString().endsWith("delete on the server: " + part);

        publish(settings(), uploading);
        assertThat(notes).last().asString().contains("Nothing to upload");
    }

    @Test
    void aFailedUploadShowsNoKey() throws IOException {
        publish();
        UploadCommand copier = copier();
        Files.createFile(temp.resolve("broken").resolve(key() + ".txt"));

        assertThatThrownBy(() -> publish(settings(), new Publishing(false, Map.of(), copier)))
                .hasMessageContaining("no room for ***.txt")
                .hasMessageNotContaining(key());
    }

    @Test
    void aCommandThatHangsOrIsMissingFails() throws IOException {
        Path file = Files.createFile(temp.resolve("file"));
        assertThat(UploadCommand.parse(Needs.program("tail") + " -f")
                        .copy(file, temp, Duration.ofMillis(50), List.of())
                        .orElseThrow())
                .contains("did not end");
        assertThat(UploadCommand.parse("no-such-copier -u me:secret")
                        .copy(file, temp, Duration.ofSeconds(9), List.of())
                        .orElseThrow())
                .contains("cannot be run")
                .doesNotContain("secret");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            quoteCharacter = '`',
            value = {
                "cp -t www # cp|-t|www|d/f",
                "scp  {} host:www/{name} # scp|d/f|host:www/f",
                "put \"a b\" 'c \"d' e\\ f '' --from={file} # put|a b|c \"d|e f||--from=d/f",
                "C:\\bin\\put.exe $HOME; * # C:\\bin\\put.exe|$HOME;|*|d/f"
            })
    void splitsACommandIntoWordsAndExpandsNothing(String command, String words) {
        assertThat(String.join("|", UploadCommand.parse(command).wordsFor(Path.of("d/f"))))
                .isEqualTo(words);
    }
}
