package dev.portolan.report.site;

import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.sort.TemporaryFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** Records that are written once and then read in any order. Past a few megabytes they go to a temporary file. */
public final class Spool implements Closeable {
    private static final int HELD_BYTES = 8 << 20;

    /** Most records are shorter, and so take one read. */
    private static final int FIRST_READ = 512;

    private final TemporaryFile file;
    private final ByteWriter held = new ByteWriter(64 * 1024);

    public Spool(Path scratch) throws IOException {
        file = new TemporaryFile(scratch);
        held.putByte(0);
    }

    /** Adds a record and returns its place, which is never 0. */
    public long add(ByteWriter record) {
        if (held.size() + record.size() > HELD_BYTES) {
            try {
                file.append(held);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            held.clear();
        }
        long place = file.size() + held.size();
        held.putInt(record.size()).putRaw(record.array(), 0, record.size());
        return place;
    }

    public ByteReader read(long place) {
        long written = file.size();
        if (place >= written) {
            return new ByteReader(held.array(), (int) (place - written) + Integer.BYTES);
        }
        byte[] start = load(place, (int) Math.min(FIRST_READ, written - place));
        int length = Integer.BYTES + new ByteReader(start).getInt();
        return new ByteReader(length <= start.length ? start : load(place, length), Integer.BYTES);
    }

    private byte[] load(long place, int length) {
        byte[] bytes = new byte[length];
        try {
            file.read(place, bytes, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
