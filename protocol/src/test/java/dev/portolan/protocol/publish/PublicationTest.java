package dev.portolan.protocol.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.protocol.SitemapFiles;
import dev.portolan.protocol.Sitemaps;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.write.PublishedFile;
import dev.portolan.protocol.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublicationTest {
    private static final WriteOptions OPTIONS =
            WriteOptions.of("https://example.com").withMaxUrls(10);

    @TempDir
    Path out;

    @Test
    void stoppedAfterAnyRenameTheSitemapHoldsAllThatBothVersionsList(@TempDir Path next) throws IOException {
        Random random = new Random(5);
        for (int round = 0; round < 25; round++) {
            List<Entry> before = somePages(random);
            List<Entry> after = somePages(random);
            List<String> both = before.stream()
                    .filter(after::contains)
                    .map(entry -> entry.loc().toString())
                    .toList();
            Sitemaps.write(out, OPTIONS, before);
            for (PublishedFile file : Sitemaps.write(next, OPTIONS, after)) {
                Files.copy(next.resolve(file.name()), out.resolve(file.name()), StandardCopyOption.REPLACE_EXISTING);
                assertThat(SitemapFiles.urls(out)).containsAll(both).doesNotHaveDuplicates();
            }
        }
    }

    @Test
    void removesOnlyItsOwnStaleParts() throws IOException {
        Sitemaps.write(out, OPTIONS.withGzip(true), pages(60));
        Files.copy(out.resolve("sitemap.xml"), out.resolve("sitemap-backup.xml"));
        Files.writeString(out.resolve("sitemap-0123456789ab.xml"), "<urlset/>");
        Files.writeString(out.resolve("sitemap-0123456789ab.xml.gz"), "");
        Files.writeString(out.resolve("sitemap.txt"), "theirs");

        Sitemaps.write(out, OPTIONS, pages(3));

        assertThat(out.toFile().list())
                .containsExactlyInAnyOrder(
                        "sitemap.xml",
                        "sitemap-backup.xml",
                        "sitemap-0123456789ab.xml",
                        "sitemap-0123456789ab.xml.gz",
                        "sitemap.txt");
    }

    @Test
    void leavesUnchangedFilesAloneAndReadableByAll() throws IOException {
        Sitemaps.write(out, OPTIONS, pages(30));
        Path entry = Files.setLastModifiedTime(out.resolve("sitemap.xml"), FileTime.fromMillis(1000));

        assertThat(Sitemaps.write(out, OPTIONS, pages(30))).noneMatch(PublishedFile::changed);
        assertThat(Files.getLastModifiedTime(entry).toMillis()).isEqualTo(1000);
        if (SafeFiles.isPosix(out)) {
            assertThat(Files.getPosixFilePermissions(entry)).contains(PosixFilePermission.OTHERS_READ);
        }
    }

    @Test
    void replacesItsOwnTextSitemapButNobodyElses() throws IOException {
        assertThat(publishText("one")).isEmpty();
        assertThat(publishText("two")).isEmpty();
        assertThat(out.resolve("sitemap.txt")).hasContent("two");

        Files.writeString(out.resolve("sitemap.txt"), "theirs");
        assertThat(publishText("three")).containsExactly("sitemap.txt");
        assertThat(out.resolve("sitemap.txt")).hasContent("theirs");
    }

    private Set<String> publishText(String content) throws IOException {
        try (Publication publication = Publication.open(out)) {
            publication.put("sitemap.txt", content.getBytes(UTF_8));
            publication.commit();
            return publication.notOurs();
        }
    }

    @Test
    void aSecondPublisherIsTurnedAwayAndAnAbandonedOneLeavesNothing() throws IOException {
        try (Publication first = Publication.open(out)) {
            first.put("sitemap.xml", new byte[1]);
            assertThatThrownBy(() -> Publication.open(out)).hasMessageContaining("another build");
        }
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void whatAKilledPublisherStagedGoesBeforeMoreIsWritten() throws IOException {
        Path left = Files.createFile(
                Files.createDirectory(out.resolve(".portolan-staging")).resolve("sitemap-0123456789ab.xml"));
        try (Publication next = Publication.open(out)) {
            assertThat(left).doesNotExist();
            assertThat(next.commit()).isEmpty();
        }
    }

    private static List<Entry> somePages(Random random) {
        return pages(random.nextInt(5, 70)).stream()
                .filter(entry -> random.nextInt(10) > 0)
                .toList();
    }

    private static List<Entry> pages(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> Entry.of("https://example.com/" + i))
                .toList();
    }
}
