package dev.portolan.protocol;

import dev.portolan.protocol.check.CheckReport;
import dev.portolan.protocol.check.SitemapChecker;
import dev.portolan.protocol.encode.SitemapWriter;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.publish.Publication;
import dev.portolan.protocol.read.SitemapReader;
import dev.portolan.protocol.sort.EntrySorter;
import dev.portolan.protocol.source.SitemapSource;
import dev.portolan.protocol.write.PublishedFile;
import dev.portolan.protocol.write.WriteOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The common jobs, one call each.
 *
 * <pre>{@code
 * Entry home = Entry.of("https://example.com/");
 * Entry about = Entry.of("https://example.com/about").withLastmod(LocalDate.of(2026, 3, 4));
 * Sitemaps.write(Path.of("public"), "https://example.com", List.of(home, about));
 * }</pre>
 */
public final class Sitemaps {
    private Sitemaps() {}

    /**
     * Publishes {@code sitemap.xml}, and any parts that it needs, in a folder that is served at {@code baseUrl}.
     *
     * @see #write(Path, WriteOptions, Iterable)
     */
    public static List<PublishedFile> write(Path folder, String baseUrl, Iterable<Entry> entries) throws IOException {
        return write(folder, WriteOptions.of(baseUrl), entries);
    }

    /**
     * Publishes {@code sitemap.xml}, and any parts that it needs. Entries may come in any order and number; those of one
     * URL are merged. If anything fails, the folder keeps the sitemap that it had.
     *
     * @return the files that make up the sitemap, {@code sitemap.xml} last
     * @throws IllegalArgumentException if there is no entry, or one that this sitemap may not list
     */
    public static List<PublishedFile> write(Path folder, WriteOptions options, Iterable<Entry> entries)
            throws IOException {
        try (EntrySorter sorter = new EntrySorter(Path.of(System.getProperty("java.io.tmpdir")));
                Publication publication = Publication.open(folder);
                SitemapWriter writer = new SitemapWriter(options, publication)) {
            for (Entry entry : entries) {
                sorter.add(entry);
            }
            EntrySorter.Sorted sorted = sorter.sorted();
            for (Entry entry = sorted.next(); entry != null; entry = sorted.next()) {
                writer.add(entry);
            }
            writer.finish();
            return publication.commit();
        }
    }

    /**
     * Reads a sitemap of any format, and those that it lists beside it. The caller closes the stream, which throws
     * {@link UncheckedIOException} if a file cannot be read whole. {@link SitemapReader} has the options.
     */
    public static Stream<Entry> read(Path file) throws IOException {
        return SitemapReader.of(SitemapSource.file(file)).open().entries();
    }

    /** Finds every fault in a sitemap and in those that it lists beside it. {@link SitemapChecker} has the options. */
    public static List<Finding> check(Path file) throws IOException {
        try (CheckReport report = SitemapChecker.of(SitemapSource.file(file)).check()) {
            return report.findings();
        }
    }
}
