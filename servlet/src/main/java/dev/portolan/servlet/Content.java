package dev.portolan.servlet;

import dev.portolan.protocol.encode.Part;
import dev.portolan.protocol.names.FileNames;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One file's bytes, plain and compressed. Versions and downloads share it: each holds it once and releases it once, and
 * the last to do so frees its storage.
 */
final class Content {
    /** One encoding. Its tag comes from its bytes, so restarts and other servers of a cluster give the same. */
    record Variant(String etag, int offset, int length) {}

    private static final int ETAG_CHARS = 32;

    private final Variant plain;
    private final Variant gzip;
    private final Storage storage;
    private final AtomicInteger holders = new AtomicInteger(1);

    private Content(Variant plain, Variant gzip, Storage storage) {
        this.plain = plain;
        this.gzip = gzip;
        this.storage = storage;
    }

    /** Returns content that the caller holds: the earlier one if that has these very bytes. */
    static Content of(byte[] bytes, @Nullable Content earlier, Path folder) throws IOException {
        Variant plain = variant(bytes, 0);
        if (earlier != null && earlier.plain.equals(plain) && earlier.hold()) {
            return earlier;
        }
        byte[] packed = Part.gzip(bytes);
        return new Content(plain, variant(packed, bytes.length), Storage.of(bytes, packed, folder));
    }

    private static Variant variant(byte[] bytes, int offset) {
        return new Variant('"' + FileNames.digest(bytes).substring(0, ETAG_CHARS) + '"', offset, bytes.length);
    }

    Variant variant(boolean compressed) {
        return compressed ? gzip : plain;
    }

    long storedBytes() {
        return (long) plain.length + gzip.length;
    }

    void copy(Variant variant, OutputStream out) throws IOException {
        storage.copy(variant.offset, variant.length, out);
    }

    /** Adds a holder, unless the storage is freed already. */
    boolean hold() {
        return holders.updateAndGet(count -> count == 0 ? 0 : count + 1) > 0;
    }

    void release() {
        if (holders.decrementAndGet() == 0) {
            storage.discard();
        }
    }
}
