package dev.portolan.report.site;

import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Records that are written once and then read in any order. Past a few megabytes they go to a temporary file. */
public final class Spool implements Closeable {
    private static final int HELD_BYTES = 8 << 20;

    /** Most records are shorter, and so take one read. */
    private static final int FIRST_READ = 512;

    private final Path scratch;
    private final FileChannel file;
    private final ByteWriter held = new ByteWriter(64 * 1024);
    private long written;

    public Spool(Path scratch) throws IOException {
        this.scratch = scratch;
        file = FileChannel.open(
                Files.createTempFile(scratch, "portolan-", ".tmp"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        held.putByte(0);
    }

    /** Adds a record and returns its place, which is never 0. */
    public long add(ByteWriter record) {
        if (held.size() + record.size() > HELD_BYTES) {
            try {
                for (ByteBuffer bytes = ByteBuffer.wrap(held.array(), 0, held.size()); bytes.hasRemaining(); ) {
                    written += file.write(bytes);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(
                        new IOException("cannot write a temporary file in " + scratch + ": " + e.getMessage(), e));
            }
            held.clear();
        }
        long place = written + held.size();
        held.putInt(record.size()).putRaw(record.array(), 0, record.size());
        return place;
    }

    public ByteReader read(long place) {
        if (place >= written) {
            return new ByteReader(held.array(), (int) (place - written) + Integer.BYTES);
        }
        byte[] start = load(place, (int) Math.min(FIRST_READ, written - place));
        int length = Integer.BYTES + new ByteReader(start).getInt();
        return new ByteReader(length <= start.length ? start : load(place, length), Integer.BYTES);
    }

    private byte[] load(long place, int length) {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        try {
            while (bytes.hasRemaining()) {
                if (file.read(bytes, place + bytes.position()) < 0) {
                    throw new EOFException("a temporary file was cut short");
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.array();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
