package dev.portolan.protocol.encode;

import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.Limits;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.sort.Background;
import dev.portolan.protocol.write.FileSink;
import dev.portolan.protocol.write.WriteOptions;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/**
 * Streams sorted entries into {@code sitemap.xml}: a urlset if one file is enough, otherwise an index over parts. Parts
 * are compressed and handed to the sink on other threads. The same entries always give the same files.
 */
public final class SitemapWriter implements Closeable {
    /** Writing pauses while more than this waits for the other threads. */
    private static final long MAX_PENDING_BYTES =
            Math.min(24 << 20, Runtime.getRuntime().maxMemory() / 8);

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
        Section target = sections.get(section);
        if (target == null) {
            target = new Section(section);
            sections.put(section, target);
        }
        target.cutter.add(entry);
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
        IndexWriter index = new IndexWriter(options.location());
        for (Section section : sections.values()) {
            Part last = section.cutter.finish();
            if (parts == 0 && sections.keySet().equals(Set.of("")) && !options.gzip()) {
                sink.put(FileNames.ENTRY, last.content(false));
                return;
            }
            section.emit(last);
            section.children.forEach(index::add);
        }
        List<byte[]> indexes = index.finish();
        if (indexes.size() > 1) {
            throw tooManyParts();
        }
        drainTo(0);
        sink.put(FileNames.ENTRY, indexes.get(0));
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

    /** Waits until no other thread is using the sink. */
    @Override
    public void close() throws IOException {
        Background.finish(workers);
    }

    private final class Section {
        private final String name;
        private final PartCutter cutter;
        private final List<IndexWriter.Child> children = new ArrayList<>();

        Section(String name) {
            if (!name.isEmpty() && !FileNames.isSectionName(name)) {
                throw new IllegalArgumentException(
                        "section '" + name + "' may hold only lower-case letters, digits and hyphens");
            }
            this.name = name;
            this.cutter = PartCutter.steady(options, this::emit);
        }

        void emit(Part part) throws IOException {
            if (++parts > Limits.MAX_URLS) {
                throw tooManyParts();
            }
            String file = FileNames.part(name, part.range(), options.gzip());
            children.add(new IndexWriter.Child(file, part.newest()));
            int bytes = part.xml().size();
            drainTo(Math.max(0, MAX_PENDING_BYTES - bytes));
            pendingBytes += bytes;
            pending.add(new Pending(
                    workers.submit(() -> {
                        sink.put(file, part.content(options.gzip()));
                        return true;
                    }),
                    bytes));
        }
    }
}
