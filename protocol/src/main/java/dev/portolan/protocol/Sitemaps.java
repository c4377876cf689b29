package dev.portolan.protocol;

import dev.portolan.protocol.check.CheckReport;
import dev.portolan.protocol.check.SitemapChecker;
import dev.portolan.protocol.encode.SitemapWriter;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.publish.Publication;
import dev.portolan.protocol.read.SitemapReader;
import dev.portolan.protocol.sort.EntrySorter;
import dev.portolan.protocol.source.SitemapSource;
import dev.portolan.protocol.write.FileSink;
import dev.portolan.protocol.write.PublishedFile;
import dev.portolan.protocol.write.WriteOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * The common jobs, one call each.
 *
 * <pre>{@code
 * Entry home = Entry.of("https://example.com/");
 * Entry about = Entry.of("https://example.com/about").withLastmod(LocalDate.of(2026, 3, 4));
 * Sitemaps.write(Path.of("public"), "https://example.com", List.of(home, about));
 * }</pre>
 *
 * <p>Entries to be written may come in any order and number. They are sorted, in {@code java.io.tmpdir} once they
 * outgrow a memory budget, and those of one URL are {@linkplain Entry#merge merged}. The same entries always give the
 * same bytes. Each {@code write} throws {@link IllegalArgumentException} if there is no entry, or one outside the base
 * URL. A {@link Stream} of entries is used up, and is the caller's to close.
 */
public final class Sitemaps {
    private Sitemaps() {}

    /** Publishes in a folder that is served at the base URL, with the {@linkplain WriteOptions#of defaults}. */
    public static List<PublishedFile> write(Path folder, String baseUrl, Stream<Entry> entries) throws IOException {
        return write(folder, WriteOptions.of(baseUrl), entries);
    }

    /** Like {@link #write(Path, String, Stream)}, for a collection or the like. */
    public static List<PublishedFile> write(Path folder, String baseUrl, Iterable<Entry> entries) throws IOException {
        return write(folder, baseUrl, streamOf(entries));
    }

    /**
     * Publishes {@code sitemap.xml}, and any parts that it needs, in a folder that is made if need be. Unchanged files
     * are not touched, and our own stale parts are removed. If anything fails, the folder keeps the sitemap that it had.
     *
     * @return the files that make up the sitemap, {@code sitemap.xml} last
     */
    public static List<PublishedFile> write(Path folder, WriteOptions options, Stream<Entry> entries)
            throws IOException {
        try (Publication publication = Publication.open(folder)) {
            sortInto(publication, options, entries);
            return publication.commit();
        }
    }

    /** Like {@link #write(Path, WriteOptions, Stream)}, for a collection or the like. */
    public static List<PublishedFile> write(Path folder, WriteOptions options, Iterable<Entry> entries)
            throws IOException {
        return write(folder, options, streamOf(entries));
    }

    /** Like {@link #write(OutputStream, WriteOptions, Stream)}, with the {@linkplain WriteOptions#of defaults}. */
    public static void write(OutputStream out, String baseUrl, Stream<Entry> entries) throws IOException {
        write(out, WriteOptions.of(baseUrl), entries);
    }

    /** Like {@link #write(OutputStream, String, Stream)}, for a collection or the like. */
    public static void write(OutputStream out, String baseUrl, Iterable<Entry> entries) throws IOException {
        write(out, baseUrl, streamOf(entries));
    }

    /**
     * Writes a sitemap of one file, as UTF-8. The stream is flushed, and is the caller's to close. It gets no byte unless
     * the whole file is valid.
     *
     * @throws IllegalArgumentException if the entries need more than one file, or if the options ask for gzip, which
     *     means an index and parts; wrap the stream in a {@link java.util.zip.GZIPOutputStream} instead
     */
    public static void write(OutputStream out, WriteOptions options, Stream<Entry> entries) throws IOException {
        if (options.gzip()) {
            throw new IllegalArgumentException(
                    "withGzip makes an index and parts, but a stream takes one file; wrap it in a GZIPOutputStream instead");
        }
        FileSink oneFile = (name, content) -> {
            if (!name.equals(FileNames.ENTRY)) {
                throw new IllegalArgumentException("the entries need more than one file, which holds "
                        + Finding.count(options.maxUrls()) + " URLs, " + Finding.count(options.maxBytes())
                        + " bytes or 1,000 news articles at most; write to a folder or a FileSink instead of a stream");
            }
            out.write(content);
        };
        sortInto(oneFile, options, entries);
        out.flush();
    }

    /** Like {@link #write(OutputStream, WriteOptions, Stream)}, for a collection or the like. */
    public static void write(OutputStream out, WriteOptions options, Iterable<Entry> entries) throws IOException {
        write(out, options, streamOf(entries));
    }

    /**
     * Hands {@code sitemap.xml}, and before it any parts that it needs, to any storage. The sink gets one file at a time,
     * though not always on the caller's thread. If anything fails, it does not get {@code sitemap.xml}, and the parts
     * that it got leave the earlier sitemap whole.
     *
     * @return the files that make up the sitemap, {@code sitemap.xml} last; any other part in the storage is now stale
     */
    public static List<PublishedFile> write(FileSink sink, WriteOptions options, Stream<Entry> entries)
            throws IOException {
        List<PublishedFile> files = new ArrayList<>();
        FileSink inTurn = (name, content) -> {
            PublishedFile file = PublishedFile.of(name, content, true);
            synchronized (files) {
                sink.put(name, content);
                files.add(file);
            }
        };
        sortInto(inTurn, options, entries);
        return List.copyOf(files);
    }

    /** Like {@link #write(FileSink, WriteOptions, Stream)}, for a collection or the like. */
    public static List<PublishedFile> write(FileSink sink, WriteOptions options, Iterable<Entry> entries)
            throws IOException {
        return write(sink, options, streamOf(entries));
    }

    private static Stream<Entry> streamOf(Iterable<Entry> entries) {
        return StreamSupport.stream(entries.spliterator(), false);
    }

    private static void sortInto(FileSink sink, WriteOptions options, Stream<Entry> entries) throws IOException {
        try (EntrySorter sorter = new EntrySorter(Path.of(System.getProperty("java.io.tmpdir")));
                SitemapWriter writer = new SitemapWriter(options, sink)) {
            // Unlike a stream's iterator, this does not hold all of a flatMap's entries at once.
            entries.forEachOrdered(entry -> {
                try {
                    sorter.add(entry);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            EntrySorter.Sorted sorted = sorter.sorted();
            for (Entry entry = sorted.next(); entry != null; entry = sorted.next()) {
                writer.add(entry);
            }
            writer.finish();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /**
     * Reads a sitemap of any format, and those that it lists beside it, leaving out any URL or value that is unusable. The
     * caller closes the result, which throws {@link UncheckedIOException} if a file cannot be read whole. {@link
     * SitemapReader} has the options, and tells what was left out.
     */
    public static Stream<Entry> read(Path file) throws IOException {
        return SitemapReader.of(SitemapSource.file(file)).open().entries();
    }

    /**
     * Like {@link #read(Path)}, for the bytes of one file, compressed or not. They are closed once they are read. The parts
     * of an index cannot be reached from here, so an index ends in an {@link UncheckedIOException}.
     */
    public static Stream<Entry> read(InputStream in) throws IOException {
        return SitemapReader.of(SitemapSource.stream("stream", in)).open().entries();
    }

    /** Finds every fault in a sitemap and in those that it lists beside it. {@link SitemapChecker} has the options. */
    public static List<Finding> check(Path file) throws IOException {
        try (CheckReport report = SitemapChecker.of(SitemapSource.file(file)).check()) {
            return report.findings();
        }
    }
}
