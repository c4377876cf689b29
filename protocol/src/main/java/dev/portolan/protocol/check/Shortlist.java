package dev.portolan.protocol.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.sort.RecordCursor;
import dev.portolan.protocol.sort.RecordFile;
import dev.portolan.protocol.sort.RecordSorter;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Saves sorting the pages that no rule can concern. Pages wait unsorted on disk while two bit tables note which hashes
 * came twice or were asked for; only the pages with those hashes are then sorted. A clash of hashes costs only time.
 */
final class Shortlist implements Closeable {
    /** Sorting this many is too quick to be worth a temporary file. */
    static final int SORTED_ANYWAY = 20_000;

    private static final int HASH_BITS = 25;

    private final Path scratchFolder;
    private final RecordSorter sorter;
    private final BitSet seen = new BitSet(1 << HASH_BITS);
    private final BitSet wanted = new BitSet(1 << HASH_BITS);
    private final ByteWriter record = new ByteWriter();
    private @Nullable RecordFile waiting;
    private long count;
    /** Hashes are marked many at a time, so that the processor overlaps their cache misses. */
    private final int[] unmarked = new int[4096];

    private int unmarkedCount;
    private final CRC32C crc = new CRC32C();

    Shortlist(Path scratchFolder, RecordSorter sorter) {
        this.scratchFolder = scratchFolder;
        this.sorter = sorter;
    }

    /** Sees to it that the record reaches the sorter if its URL comes twice or is wanted. */
    void add(Url url, ByteWriter value) throws IOException {
        int hash = hash(url);
        unmarked[unmarkedCount++] = hash;
        if (unmarkedCount == unmarked.length) {
            mark();
        }
        if (++count <= SORTED_ANYWAY) {
            sorter.add(url.toString(), value);
            return;
        }
        if (waiting == null) {
            waiting = new RecordFile(scratchFolder);
        }
        waiting.add(
                url.toString(),
                record.clear().putInt(hash).putByte(value.size()).putRaw(value.array(), 0, value.size()));
    }

    private void mark() {
        for (int i = 0; i < unmarkedCount; i++) {
            if (seen.get(unmarked[i])) {
                wanted.set(unmarked[i]);
            }
            seen.set(unmarked[i]);
        }
        unmarkedCount = 0;
    }

    void want(Url url) {
        wanted.set(hash(url));
    }

    /** Hands the wanted records to the sorter, in the order in which they came. */
    void finish() throws IOException {
        if (waiting == null) {
            return;
        }
        mark();
        for (RecordCursor cursor = waiting.read(); cursor.next(); ) {
            ByteReader in = cursor.value();
            if (wanted.get(in.getInt())) {
                record.clear();
                for (int left = in.getByte(); left > 0; left--) {
                    record.putByte(in.getByte());
                }
                sorter.add(cursor.key(), record);
            }
        }
    }

    private int hash(Url url) {
        crc.reset();
        crc.update(url.toString().getBytes(ISO_8859_1));
        return (int) crc.getValue() & ((1 << HASH_BITS) - 1);
    }

    @Override
    public void close() throws IOException {
        if (waiting != null) {
            waiting.close();
        }
    }
}
