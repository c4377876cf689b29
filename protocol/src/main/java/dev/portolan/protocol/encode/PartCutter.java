package dev.portolan.protocol.encode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.Limits;
import dev.portolan.protocol.entry.News;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.url.Scope;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.WriteOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Cuts sorted entries into parts, in one of two ways.
 *
 * <p>A {@link #steady} cutter chooses boundaries that depend on the entries alone. A range that is too large for one
 * file is cut before the URL with the lowest hash in it, and so on within each side. The recursion runs as a stream,
 * holding one file's worth: a URL whose hash is below that of the current boundary is a boundary too, and otherwise the
 * lowest hash within reach becomes one when the file overflows. A {@link #filling} cutter cuts where a file is full.
 */
public final class PartCutter {
    /** Takes each part as soon as its end is known. */
    public interface Sink {
        void accept(Part part) throws IOException;
    }

    private record Held(
            Url loc,
            int hash,
            int bytes,
            int extensions,
            boolean news,
            @Nullable W3cDate lastmod) {}

    private final WriteOptions options;
    private final Sink sink;
    private final boolean steady;
    private final ByteWriter body = new ByteWriter();
    private final EntryEncoder encoder;
    private final List<Held> held = new ArrayList<>();
    private int extensions;
    private int articles;
    private @Nullable Held boundary;
    private @Nullable Url last;

    private PartCutter(WriteOptions options, Sink sink, boolean steady) {
        this.options = options;
        this.sink = sink;
        this.steady = steady;
        this.encoder = new EntryEncoder(body, options.warnings());
    }

    /** Returns a cutter with which an edit moves no boundary beyond its neighbourhood. Parts are half full on average. */
    public static PartCutter steady(WriteOptions options, Sink sink) {
        return new PartCutter(options, sink, true);
    }

    /** Returns a cutter that fills every part but the last. A new URL moves every boundary after it. */
    public static PartCutter filling(WriteOptions options, Sink sink) {
        return new PartCutter(options, sink, false);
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
        Optional<String> objection = objectionTo(entry.loc(), options.scope());
        if (objection.isPresent()) {
            throw new IllegalArgumentException("the sitemap of "
                    + options.scope().folder() + " cannot list " + entry.loc() + ": " + objection.get());
        }
        if (last != null && last.compareTo(entry.loc()) >= 0) {
            throw new IllegalArgumentException(
                    "entries must be sorted and distinct, but " + entry.loc() + " follows " + last);
        }
        last = entry.loc();
        hold(ExtensionFitter.fit(entry, options.warnings()));
    }

    private void hold(Entry entry) throws IOException {
        int before = body.size();
        encoder.write(entry);
        Held added = new Held(
                entry.loc(),
                hash(entry.loc()),
                body.size() - before,
                Urlset.extensionsOf(entry),
                entry.news() != null,
                entry.lastmod());
        int alone = added.bytes + Urlset.frameBytes(added.extensions);
        // Under a limit that the user has lowered, the remedy is to raise it.
        if (alone > Math.max(options.maxBytes(), Limits.PORTABLE_BYTES)) {
            options.warnings().accept(entry.loc() + ": dropped its extensions, which alone would overflow a file");
            byte[] earlier = Arrays.copyOf(body.array(), before);
            body.clear().putRaw(earlier);
            hold(Entry.of(entry.loc(), entry.lastmod(), entry.changefreq(), entry.priority()));
            return;
        }
        if (alone > options.maxBytes()) {
            throw new IllegalArgumentException(
                    entry.loc() + " needs a file of " + alone + " bytes, but the limit is " + options.maxBytes());
        }
        held.add(added);
        count(added);
        if (steady && boundary != null && added.hash < boundary.hash) {
            cutBefore(held.size() - 1);
        }
        while (held.size() > options.maxUrls()
                || articles > News.MAX_PER_FILE
                || body.size() + Urlset.frameBytes(extensions) > options.maxBytes()) {
            cutBefore(steady ? lowestHash() : held.size() - 1);
        }
    }

    private int lowestHash() {
        int lowest = 1;
        for (int i = 2; i < held.size(); i++) {
            lowest = held.get(i).hash < held.get(lowest).hash ? i : lowest;
        }
        return lowest;
    }

    /** Returns the last part. There must have been an entry. */
    public Part finish() {
        return take(held.size(), "");
    }

    private void cutBefore(int index) throws IOException {
        Held next = held.get(index);
        sink.accept(take(index, next.loc.toString()));
        boundary = next;
    }

    private Part take(int count, String nextUrl) {
        List<Held> taken = held.subList(0, count);
        int bytes = 0;
        int used = 0;
        W3cDate newest = null;
        for (Held entry : taken) {
            bytes += entry.bytes;
            used |= entry.extensions;
            if (entry.lastmod != null && (newest == null || entry.lastmod.compareTo(newest) > 0)) {
                newest = entry.lastmod;
            }
        }
        ByteWriter xml = new ByteWriter(bytes + Urlset.frameBytes(used))
                .putRaw(Urlset.start(used))
                .putRaw(body.array(), 0, bytes)
                .putRaw(Urlset.END);
        body.dropFirst(bytes);
        taken.clear();
        extensions = 0;
        articles = 0;
        held.forEach(this::count);
        return new Part((boundary == null ? "" : boundary.loc) + " " + nextUrl, xml, newest);
    }

    private void count(Held entry) {
        extensions |= entry.extensions;
        articles += entry.news ? 1 : 0;
    }

    /** Returns the hash by which boundaries are chosen, which is the same on every machine. */
    public static int hash(Url url) {
        // The processor computes this checksum itself, but it is alike for alike URLs until its bits are mixed.
        CRC32C checksum = new CRC32C();
        checksum.update(url.toString().getBytes(ISO_8859_1));
        long mixed = checksum.getValue() * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L;
        return (int) (((mixed ^ (mixed >>> 32)) * 0x94D049BB133111EBL) >>> 32);
    }
}
