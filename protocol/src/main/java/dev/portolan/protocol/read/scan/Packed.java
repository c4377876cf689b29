package dev.portolan.protocol.read.scan;

import dev.portolan.protocol.text.FileBytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a gzip file, whose start is kept so that it can be measured. Unpacking is many times quicker than
 * parsing, and so a small file that unpacks past the limit is known for one long before the parser gets there.
 *
 * <p>A limit on the ratio itself would not do: legal sitemaps can shrink over 300 times, and so does a flood.
 */
final class Packed extends InputStream {
    /** Ordinary sitemaps shrink less than this, and are not unpacked twice. */
    private static final int SUSPECT_RATIO = 50;

    private static final int KEPT_BYTES = ReadLimits.MAX_BYTES / SUSPECT_RATIO;

    /** The first reads are small, so that the ratio shows before much has been parsed. */
    private static final int FIRST_READ_BYTES = 1024;

    private final InputStream in;
    /** All bytes so far, until they have been measured or grow too many. */
    private @Nullable ByteArrayOutputStream kept = new ByteArrayOutputStream();

    private ByteArrayInputStream ahead = new ByteArrayInputStream(new byte[0]);
    private @Nullable IOException failureAhead;

    Packed(InputStream in) {
        this.in = in;
    }

    /** Tells whether the file is certain to unpack past the limit, given how much it has unpacked to so far. */
    boolean willPassLimit(long unpacked) {
        ByteArrayOutputStream start = kept;
        if (start == null || unpacked <= (long) SUSPECT_RATIO * start.size()) {
            return false;
        }
        int delivered = start.size();
        byte[] buffer = new byte[32 * 1024];
        try {
            while (kept != null && read(buffer) >= 0) {
                // Reading keeps the bytes.
            }
        } catch (IOException e) {
            failureAhead = e;
        }
        kept = null;
        byte[] bytes = start.toByteArray();
        ahead = new ByteArrayInputStream(bytes, delivered, bytes.length - delivered);
        return unpacksPastLimit(bytes, buffer);
    }

    private static boolean unpacksPastLimit(byte[] bytes, byte[] buffer) {
        try (InputStream trial = FileBytes.unpack(new ByteArrayInputStream(bytes), UnaryOperator.identity())) {
            long size = 0;
            for (int read = 0; read >= 0 && size <= ReadLimits.MAX_BYTES; read = trial.read(buffer)) {
                size += read;
            }
            return size > ReadLimits.MAX_BYTES;
        } catch (IOException e) {
            // Either the kept bytes end here, or there is damage that the reading proper will meet in its turn.
            return false;
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (ahead.available() > 0) {
            return ahead.read(target, offset, length);
        }
        if (failureAhead != null) {
            throw failureAhead;
        }
        boolean early = kept != null && kept.size() < 16 * FIRST_READ_BYTES;
        int read = in.read(target, offset, early ? Math.min(length, FIRST_READ_BYTES) : length);
        if (kept != null && read > 0) {
            kept.write(target, offset, read);
            kept = kept.size() < KEPT_BYTES ? kept : null;
        }
        return read;
    }

    @Override
    public int available() throws IOException {
        return in.available();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
