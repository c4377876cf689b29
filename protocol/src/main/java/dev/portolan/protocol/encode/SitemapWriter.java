package dev.portolan.protocol.encode;

import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.Limits;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.names.Namespaces;
import dev.portolan.protocol.sort.Background;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.url.Scope;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.FileSink;
import dev.portolan.protocol.write.WriteOptions;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Streams sorted entries into {@code sitemap.xml}: a urlset if one file is enough, otherwise an index over parts. Parts
 * are compressed and handed to the sink on other threads. The same entries always give the same files.
 */
public final class SitemapWriter implements Closeable {
    /** Level 4 is twice as fast as the default, for files a few percent larger. */
    private static final int GZIP_LEVEL = 4;
    /** Writing pauses while more than this waits for the other threads. */
    private static final long MAX_PENDING_BYTES = 24 << 20;

    private record Pending(Future<?> work, int bytes) {}

    private final WriteOptions options;
    private final FileSink sink;
    private final ExecutorService workers =
            Background.pool("write", Runtime.getRuntime().availableProcessors());
    private final Deque<Pending> pending = new ArrayDeque<>();
    private final Map<String, Section> sections = new TreeMap<>();
    private long pendingBytes;
    private int parts;

    public SitemapWriter(WriteOptions options, FileSink sink) {
        this.options = options;
        this.sink = sink;
    }

    /** Says why a sitemap with this scope cannot list the address, or is empty if it can. */
    public static Optional<String> objectionTo(Url url, Scope scope) {
        if (!scope.contains(url)) {
            return Optional.of(scope.whyOutside(url));
        }
        return url.toString().length() < Limits.MIN_LOC_LENGTH
                ? Optional.of("the schema wants at least 12 characters")
                : Optional.empty();
    }

    /**
     * Adds an entry, whose URL must sort after the last one's.
     *
     * @throws IllegalArgumentException if it does not, is out of scope, or cannot fit a file by itself
     */
    public void add(Entry entry) throws IOException {
        add("", entry);
    }

    /** Adds an entry to a section that has parts of its own, named {@code sitemap-SECTION-...}. Each is sorted apart. */
    public void add(String section, Entry entry) throws IOException {
        Optional<String> objection = objectionTo(entry.loc(), options.scope());
        if (objection.isPresent()) {
            throw new IllegalArgumentException("the sitemap of "
                    + options.scope().folder() + " cannot list " + entry.loc() + ": " + objection.get());
        }
        Section target = sections.get(section);
        if (target == null) {
            target = new Section(section);
            sections.put(section, target);
        }
        target.add(ExtensionFitter.fit(entry, options.warnings()));
    }

    /**
     * Writes the remaining parts, waits for all of them, and then writes the entry file.
     *
     * @throws IllegalArgumentException if there was no entry, as an empty sitemap is invalid
     */
    public void finish() throws IOException {
        if (sections.isEmpty()) {
            throw new IllegalArgumentException("a sitemap must list at least one URL");
        }
        ByteWriter index = new ByteWriter();
        Xml xml = new Xml(index).raw(Xml.PROLOG + "<sitemapindex xmlns=\"" + Namespaces.SITEMAP + "\">\n");
        for (Section section : sections.values()) {
            PartCutter.Part last = section.cutter.finish();
            if (parts == 0 && sections.keySet().equals(Set.of("")) && !options.gzip()) {
                sink.put(FileNames.ENTRY, last.xml().array());
                return;
            }
            section.emit(last);
            xml.raw(section.indexLines.toArray());
        }
        xml.raw("</sitemapindex>\n");
        if (index.size() > Limits.MAX_BYTES) {
            throw tooManyParts();
        }
        drainTo(0);
        sink.put(FileNames.ENTRY, index.toArray());
    }

    private void drainTo(long bytes) throws IOException {
        while (pendingBytes > bytes) {
            Pending oldest = pending.removeFirst();
            pendingBytes -= oldest.bytes;
            Background.await(oldest.work);
        }
    }

    private static IllegalArgumentException tooManyParts() {
        return new IllegalArgumentException(
                "the sitemap needs more parts than one index can name; allow more URLs or bytes in a file");
    }

    private static byte[] gzip(byte[] xml) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream(xml.length / 6);
        try (OutputStream out = new GZIPOutputStream(packed, 64 * 1024) {
            {
                def.setLevel(GZIP_LEVEL);
            }
        }) {
            out.write(xml);
        }
        return packed.toByteArray();
    }

    /** Waits until no other thread is using the sink. */
    @Override
    public void close() throws IOException {
        workers.shutdown();
        try {
            workers.awaitTermination(1, TimeUnit.DAYS);
        } catch (InterruptedException e) {
            throw Background.interrupted();
        }
    }

    private final class Section {
        private final String name;
        private final PartCutter cutter;
        private final ByteWriter indexLines = new ByteWriter();
        private @Nullable Url last;

        Section(String name) {
            if (!name.isEmpty() && !FileNames.isSectionName(name)) {
                throw new IllegalArgumentException(
                        "section '" + name + "' may hold only lower-case letters, digits and hyphens");
            }
            this.name = name;
            this.cutter = new PartCutter(options, this::emit);
        }

        void add(Entry entry) throws IOException {
            if (last != null && last.compareTo(entry.loc()) >= 0) {
                throw new IllegalArgumentException(
                        "entries must be sorted and distinct, but " + entry.loc() + " follows " + last);
            }
            last = entry.loc();
            cutter.add(entry);
        }

        void emit(PartCutter.Part part) throws IOException {
            if (++parts > Limits.MAX_URLS) {
                throw tooManyParts();
            }
            String file = FileNames.part(name, part.range(), options.gzip());
            // The newest entry dates the part: that needs no memory of earlier builds, and never moves by itself.
            new Xml(indexLines)
                    .raw("<sitemap>")
                    .element("loc", options.location().resolve(file))
                    .element("lastmod", part.newest())
                    .raw("</sitemap>\n");
            byte[] xml = part.xml().array();
            drainTo(Math.max(0, MAX_PENDING_BYTES - xml.length));
            pendingBytes += xml.length;
            pending.add(new Pending(
                    workers.submit(() -> {
                        sink.put(file, options.gzip() ? gzip(xml) : xml);
                        return true;
                    }),
                    xml.length));
        }
    }
}
