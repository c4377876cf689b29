package dev.portolan.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.write.FileSink;
import dev.portolan.protocol.write.PublishedFile;
import dev.portolan.protocol.write.WriteOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SitemapsTest {
    private static final String BASE = "https://example.com";
    private static final WriteOptions SMALL_FILES = WriteOptions.of(BASE).withMaxUrls(10);

    @TempDir
    Path folder;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream() {
        @Override
        public void close() {
            throw new AssertionError("the stream is the caller's to close");
        }
    };

    private static Stream<Entry> pages(int count) {
        return IntStream.range(0, count).mapToObj(i -> Entry.of(BASE + "/p/" + i));
    }

    @Test
    void aStreamGetsTheBytesThatAFolderDoes() throws IOException {
        Sitemaps.write(folder, BASE, pages(500).toList());
        Sitemaps.write(out, BASE, Stream.concat(pages(500), pages(20)).parallel());

        assertThat(folder.resolve("sitemap.xml")).hasBinaryContent(out.toByteArray());
    }

    @Test
    void aStreamTakesAFullFile_andNoByteOfOneMore() throws IOException {
        assertThatThrownBy(() -> Sitemaps.write(out, SMALL_FILES, pages(11)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("more than one file", "10 URLs", "FileSink");
        assertThatThrownBy(() -> Sitemaps.write(out, SMALL_FILES.withGzip(true), pages(1)))
                .hasMessageContaining("GZIPOutputStream");
        assertThat(out.size()).isZero();

        Sitemaps.write(out, SMALL_FILES, pages(10));

        try (Stream<Entry> read = Sitemaps.read(new ByteArrayInputStream(out.toByteArray()))) {
            assertThat(read).containsExactlyElementsOf(pages(10).toList());
        }
    }

    @Test
    void aSinkNeedsNoLock_andGetsTheIndexLast() throws IOException {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        List<PublishedFile> files;
        try (ZipOutputStream zip = new ZipOutputStream(archive)) {
            FileSink sink = (name, content) -> {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(content);
            };
            files = Sitemaps.write(sink, SMALL_FILES, pages(1000));
        }

        assertThat(files).containsExactlyInAnyOrderElementsOf(Sitemaps.write(folder, SMALL_FILES, pages(1000)));
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(archive.toByteArray()))) {
            for (PublishedFile file : files) {
                assertThat(zip.getNextEntry().getName()).isEqualTo(file.name());
                assertThat(folder.resolve(file.name())).hasBinaryContent(zip.readAllBytes());
            }
        }
        assertThat(files.get(files.size() - 1).name()).isEqualTo("sitemap.xml");
    }

    @Test
    void aSinkThatFailsGetsNoIndex() {
        List<String> names = new ArrayList<>();
        FileSink failing = (name, content) -> {
            names.add(name);
            if (names.size() == 3) {
                throw new IOException("the bucket is full");
            }
        };

        assertThatThrownBy(() -> Sitemaps.write(failing, SMALL_FILES, pages(100)))
                .isInstanceOf(IOException.class)
                .hasMessage("the bucket is full");
        assertThat(names).doesNotContain("sitemap.xml");
    }

    @Test
    void anIndexInAStreamIsNotTakenForAnEmptySitemap() throws IOException {
        Sitemaps.write(folder, SMALL_FILES, pages(30));

        try (Stream<Entry> read = Sitemaps.read(Files.newInputStream(folder.resolve("sitemap.xml")))) {
            assertThatThrownBy(read::toList)
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageContaining("cannot be reached from a stream");
        }
    }

    @Test
    void aDateThatADatabaseLeftNullIsNoDate() {
        Entry page = Entry.of(BASE + "/a");

        assertThat(List.of(page.withLastmod((Instant) null), page.withLastmod((LocalDate) null)))
                .containsOnly(page);
    }
}
