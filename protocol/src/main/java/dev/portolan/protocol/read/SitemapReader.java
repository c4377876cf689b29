package dev.portolan.protocol.read;

import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.read.scan.Format;
import dev.portolan.protocol.read.scan.Node;
import dev.portolan.protocol.read.walk.FileTask;
import dev.portolan.protocol.read.walk.SitemapFile;
import dev.portolan.protocol.read.walk.Traversal;
import dev.portolan.protocol.source.SitemapSource;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the entries of a sitemap, index, feed or text list, in order and in constant memory.
 *
 * <pre>{@code
 * try (SitemapReader reader = SitemapReader.of(SitemapSource.file(path)).onProblem(System.err::println).open()) {
 *     for (Listed listed = reader.next(); listed != null; listed = reader.next()) {
 *         System.out.println(listed.entry().loc());
 *     }
 * }
 * }</pre>
 *
 * <p>It takes any namespace or none, gzip under any name, a byte order mark, UTF-16, blank lines before the
 * declaration, padded values and unknown elements. What it has to drop is a problem: see {@link Builder#onProblem}.
 * No DTD or entity is resolved, and a file far past the protocol's limits is not read to its end.
 */
public final class SitemapReader implements Closeable {
    private final Traversal<Listed> traversal;
    private final @Nullable Consumer<Finding> problems;
    private Damage damage = Damage.NONE;
    private @Nullable Finding unheard;

    private SitemapReader(Builder options) throws IOException {
        problems = options.problems;
        boolean follow = options.follow;
        traversal = new Traversal<>(
                options.sources, follow, (file, servedAt, out) -> new Task(file, follow, out), this::take);
    }

    /** Prepares to read one sitemap and, if it is an index, those that it lists. */
    public static Builder of(SitemapSource source) {
        return of(List.of(source));
    }

    /** Reads several sitemaps as one. */
    public static Builder of(List<SitemapSource> sources) {
        return new Builder(sources);
    }

    /**
     * Returns the next entry, or null at the end.
     *
     * @throws IOException if the one sitemap asked for cannot be opened; or, at the end, if a file was not read whole
     *     and nobody listens for problems
     */
    public @Nullable Listed next() throws IOException {
        Listed next = traversal.next();
        if (next == null && unheard != null) {
            throw new IOException(unheard.toString());
        }
        return next;
    }

    /** Returns the remaining entries as a stream, whose closing closes this reader. */
    public Stream<Entry> entries() {
        Supplier<Optional<Listed>> step = () -> {
            try {
                return Optional.ofNullable(next());
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        };
        // Unlike generate, iterate promises order; its first value only starts it.
        return Stream.iterate(Optional.<Listed>empty(), previous -> step.get())
                .skip(1)
                .takeWhile(Optional::isPresent)
                .map(listed -> listed.orElseThrow().entry())
                .onClose(this::close);
    }

    /** Returns the worst damage so far. Below {@link Damage#ENTRY}, no URL was lost. */
    public Damage damage() {
        return damage;
    }

    private void take(Finding finding) {
        if (finding.damage().compareTo(damage) > 0) {
            damage = finding.damage();
            unheard = problems == null && damage == Damage.FILE ? finding : null;
        }
        if (problems != null && finding.damage() != Damage.NONE) {
            problems.accept(finding);
        }
    }

    @Override
    public void close() {
        traversal.close();
    }

    /** How to read. */
    public static final class Builder {
        private final List<SitemapSource> sources;
        private boolean follow = true;
        private @Nullable Consumer<Finding> problems;

        private Builder(List<SitemapSource> sources) {
            this.sources = List.copyOf(sources);
        }

        /** Yields an index's own children as entries, instead of reading them. */
        public Builder noFollow() {
            follow = false;
            return this;
        }

        /**
         * Hears of each dropped value, unusable URL, truncated file or missing child, on the thread that calls {@link
         * #next}. Without a listener, a file that cannot be read whole ends the reading with an exception.
         */
        public Builder onProblem(Consumer<Finding> listener) {
            problems = listener;
            return this;
        }

        /** Returns a reader, which the caller closes. */
        public SitemapReader open() throws IOException {
            return new SitemapReader(this);
        }
    }

    private static final class Task implements FileTask {
        private static final int ENTRY_BYTES = 200;

        private final String file;
        private final boolean follow;
        private final Output<Listed> out;
        private boolean yields;

        Task(SitemapFile file, boolean follow, Output<Listed> out) {
            this.file = file.name();
            this.follow = follow;
            this.out = out;
        }

        @Override
        public void start(Format format, Node root) {
            yields = format != Format.INDEX || !follow;
        }

        @Override
        public void entry(Node node, @Nullable Entry entry) {
            if (yields && entry != null) {
                int bytes = entry.hasExtensions()
                        ? node.weight()
                        : entry.loc().toString().length();
                out.add(new Listed(entry, file, node.line()), ENTRY_BYTES + bytes);
            }
        }

        @Override
        public void finding(Finding finding) {
            if (finding.damage() != Damage.NONE) {
                out.report(finding);
            }
        }
    }
}
