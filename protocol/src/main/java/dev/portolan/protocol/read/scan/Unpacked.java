package dev.portolan.protocol.read.scan;

import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Refusal;
import dev.portolan.protocol.text.FileBytes;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * A file's bytes, unpacked if they are gzip, and counted. A failure ends the stream instead of being thrown, so that
 * the buffers above it still deliver all that came before.
 */
final class Unpacked extends InputStream {

    /** The most bytes that the buffers above may have taken without the parser having seen them. */
    private static final int PARSER_LAG = 64 * 1024;

    private InputStream in;
    private @Nullable Packed packed;
    private boolean limited;
    private boolean opened;
    private long count;
    private long countAtLastEntry;
    private int entries;
    private @Nullable IOException failure;

    Unpacked(InputStream in, boolean limited) {
        this.in = in;
        this.limited = limited;
    }

    static Refusal cutOff() {
        return new Refusal(Code.TRUNCATED, "the file is truncated; upload or generate it again");
    }

    /** Counts an entry, as tiny ones take long to fill the limit on bytes. */
    void countEntry() throws Refusal {
        countAtLastEntry = count;
        if (limited && ++entries > ReadLimits.MAX_ENTRIES) {
            throw ReadLimits.exceeded(ReadLimits.MAX_ENTRIES, "entries in one file");
        }
    }

    long count() {
        return count;
    }

    /** Returns what ended the stream early. */
    @Nullable
    IOException failure() {
        return failure;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        if (failure != null) {
            return -1;
        }
        try {
            if (!opened) {
                opened = true;
                in = FileBytes.unpack(in, this::watch);
            }
            if (limited && count - countAtLastEntry > ReadLimits.MAX_BYTES_WITHOUT_ENTRY + PARSER_LAG) {
                throw ReadLimits.exceeded(ReadLimits.MAX_BYTES_WITHOUT_ENTRY, "bytes without an entry");
            }
            int read = in.read(target, offset, length);
            count += Math.max(read, 0);
            if (limited && (count > ReadLimits.MAX_BYTES || (packed != null && packed.willPassLimit(count)))) {
                throw ReadLimits.exceeded(ReadLimits.MAX_BYTES, "bytes once unpacked");
            }
            return read;
        } catch (EOFException e) {
            failure = cutOff();
        } catch (ZipException e) {
            failure = new Refusal(
                    Code.COMPRESSION_ERROR, "the gzip data is damaged (" + e.getMessage() + "); compress it again");
        } catch (IOException e) {
            failure = e;
        }
        return -1;
    }

    private InputStream watch(InputStream gzip) {
        limited = true;
        packed = new Packed(gzip);
        return packed;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
