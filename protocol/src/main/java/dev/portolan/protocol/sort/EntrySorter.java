package dev.portolan.protocol.sort;

import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Takes entries in any order and gives them back sorted by URL, those of one URL merged. Memory is bounded. */
public final class EntrySorter implements Closeable {
    private final RecordSorter records;
    private final ByteWriter buffer = new ByteWriter();

    public EntrySorter(Path scratchFolder) {
        records = new RecordSorter(scratchFolder);
    }

    public void add(Entry entry) throws IOException {
        records.add(entry.loc().toString(), EntryCodec.write(buffer.clear(), entry));
    }

    /** Starts a walk over all entries so far. */
    public Sorted sorted() throws IOException {
        return new Sorted(records.sorted());
    }

    @Override
    public void close() throws IOException {
        records.close();
    }

    /** A walk in the order of URLs. */
    public static final class Sorted {
        private final RecordCursor records;
        private @Nullable Entry ahead;

        private Sorted(RecordCursor records) throws IOException {
            this.records = records;
            ahead = read(records);
        }

        /** Returns the next entry, or null at the end. */
        public @Nullable Entry next() throws IOException {
            Entry entry = ahead;
            if (entry != null) {
                for (ahead = read(records); ahead != null && ahead.loc().equals(entry.loc()); ahead = read(records)) {
                    entry = entry.merge(ahead);
                }
            }
            return entry;
        }

        private static @Nullable Entry read(RecordCursor records) throws IOException {
            return records.next() ? EntryCodec.read(records.value(), Url.ofNormalForm(records.key())) : null;
        }
    }
}
