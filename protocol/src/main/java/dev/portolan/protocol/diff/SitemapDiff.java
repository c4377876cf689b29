package dev.portolan.protocol.diff;

import static java.util.Objects.requireNonNull;

import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.read.Listed;
import dev.portolan.protocol.read.SitemapReader;
import dev.portolan.protocol.sort.EntrySorter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The differences between two sitemaps, in the order of URLs and in bounded memory. URLs compare in normal form, and
 * entries of one URL are merged first. The order of extensions is no difference, nor is the zone of a moment.
 */
public final class SitemapDiff implements Closeable {
    private final Side before;
    private final Side after;

    private SitemapDiff(Path scratchFolder) {
        before = new Side(scratchFolder);
        after = new Side(scratchFolder);
    }

    /** Reads both to their ends. The caller closes the readers and the result. */
    public static SitemapDiff of(SitemapReader before, SitemapReader after) throws IOException {
        SitemapDiff diff = new SitemapDiff(Path.of(System.getProperty("java.io.tmpdir")));
        try {
            diff.before.load(before);
            diff.after.load(after);
            return diff;
        } catch (IOException | RuntimeException e) {
            diff.close();
            throw e;
        }
    }

    /** Goes back to the first difference. */
    public void rewind() throws IOException {
        before.rewind();
        after.rewind();
    }

    /** Returns the next difference, or null at the end. */
    public @Nullable Difference next() throws IOException {
        while (before.head != null || after.head != null) {
            int order = before.head == null
                    ? 1
                    : after.head == null ? -1 : before.head.loc().compareTo(after.head.loc());
            if (order != 0) {
                return order < 0 ? new Difference.Removed(before.take()) : new Difference.Added(after.take());
            }
            Entry old = before.take();
            Entry now = after.take();
            List<String> fields = changedFields(old, now);
            if (!fields.isEmpty()) {
                return new Difference.Changed(old, now, fields);
            }
        }
        return null;
    }

    private static List<String> changedFields(Entry old, Entry now) {
        List<String> fields = new ArrayList<>();
        compare("lastmod", inUtc(old.lastmod()), inUtc(now.lastmod()), fields);
        compare("changefreq", old.changefreq(), now.changefreq(), fields);
        compare("priority", old.priority(), now.priority(), fields);
        if (old.hasExtensions() || now.hasExtensions()) {
            compare("images", Set.copyOf(old.images()), Set.copyOf(now.images()), fields);
            compare("videos", Set.copyOf(old.videos()), Set.copyOf(now.videos()), fields);
            compare("news", old.news(), now.news(), fields);
            compare("alternates", Set.copyOf(old.alternates()), Set.copyOf(now.alternates()), fields);
        }
        return fields;
    }

    private static void compare(String field, @Nullable Object old, @Nullable Object now, List<String> changed) {
        if (!Objects.equals(old, now)) {
            changed.add(field);
        }
    }

    private static @Nullable Object inUtc(@Nullable W3cDate date) {
        return date != null && date.hasTime() ? date.toInstant() : date;
    }

    @Override
    public void close() throws IOException {
        try {
            before.sorter.close();
        } finally {
            after.sorter.close();
        }
    }

    private static final class Side {
        final EntrySorter sorter;
        EntrySorter.@Nullable Sorted sorted;

        @Nullable
        Entry head;

        Side(Path scratchFolder) {
            sorter = new EntrySorter(scratchFolder);
        }

        void load(SitemapReader reader) throws IOException {
            for (Listed listed = reader.next(); listed != null; listed = reader.next()) {
                sorter.add(listed.entry());
            }
            rewind();
        }

        void rewind() throws IOException {
            sorted = sorter.sorted();
            head = sorted.next();
        }

        Entry take() throws IOException {
            Entry entry = requireNonNull(head);
            head = requireNonNull(sorted).next();
            return entry;
        }
    }
}
