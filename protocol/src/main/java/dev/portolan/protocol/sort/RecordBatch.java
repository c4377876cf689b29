package dev.portolan.protocol.sort;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** Records packed into one array and sorted there, so that millions of them cost the garbage collector nothing. */
final class RecordBatch {
    /** A record's place in {@link #places} and in the sort's two work arrays. */
    private static final int BYTES_PER_RECORD = 2 * Integer.BYTES + Long.BYTES;

    private final ByteWriter records = new ByteWriter();
    private int[] places = new int[256];
    private int count;

    void add(byte[] key, ByteWriter value) {
        if (count == places.length) {
            places = Arrays.copyOf(places, count * 2);
        }
        places[count++] = records.size();
        RecordCursor.write(records, key, value);
    }

    long memoryBytes() {
        return records.size() + (long) count * BYTES_PER_RECORD;
    }

    /** Empties the batch, keeping its memory. */
    void clear() {
        records.clear();
        count = 0;
    }

    /** Sorts by key; equal keys keep the order in which they came. */
    void sort() {
        long[] work = new long[count];
        int[] moved = new int[count];
        RecordCursor record = cursor();
        Deque<int[]> ranges = new ArrayDeque<>();
        ranges.push(new int[] {0, count, 0});
        while (!ranges.isEmpty()) {
            int[] range = ranges.pop();
            if (range[1] - range[0] > 1) {
                sortRange(range[0], range[1], range[2], record, work, moved, ranges);
            }
        }
    }

    /**
     * Sorts a range whose keys agree on their first {@code agreed} bytes. URLs share long prefixes, so it skips what
     * all share, packs the next few bytes of each key and its index into one long, and sorts those as numbers. Groups
     * that are still tied go back on the stack.
     */
    private void sortRange(
            int from, int to, int agreed, RecordCursor record, long[] work, int[] moved, Deque<int[]> ranges) {
        int depth = agreed + sharedBytes(from, to, agreed, record);
        int indexBits = 32 - Integer.numberOfLeadingZeros(to - from);
        // Three bits tell how many of the packed bytes the key really has, so that a key sorts before its extensions.
        int width = (63 - indexBits - 3) / 8;
        for (int i = from; i < to; i++) {
            show(i, record);
            int start = record.keyStart + depth;
            int present = Math.min(width, record.valueStart - start);
            long packed = 0;
            for (int b = 0; b < present; b++) {
                packed = (packed << 8) | (record.bytes[start + b] & 0xFF);
            }
            work[i] = ((((packed << (8 * (width - present))) << 3) | present) << indexBits) | (i - from);
        }
        Arrays.sort(work, from, to);
        long indexMask = (1L << indexBits) - 1;
        for (int i = from; i < to; i++) {
            moved[i] = places[from + (int) (work[i] & indexMask)];
        }
        System.arraycopy(moved, from, places, from, to - from);
        int start = from;
        while (start < to) {
            long tie = work[start] >>> indexBits;
            int end = start + 1;
            while (end < to && work[end] >>> indexBits == tie) {
                end++;
            }
            if (end - start > 1 && (tie & 7) == width) {
                ranges.push(new int[] {start, end, depth + width});
            }
            start = end;
        }
    }

    private int sharedBytes(int from, int to, int agreed, RecordCursor record) {
        show(from, record);
        byte[] first = record.bytes;
        int start = record.keyStart + agreed;
        int shared = record.valueStart - start;
        for (int i = from + 1; i < to && shared > 0; i++) {
            show(i, record);
            int differs = Arrays.mismatch(
                    first, start, start + shared, record.bytes, record.keyStart + agreed, record.valueStart);
            shared = differs < 0 ? shared : differs;
        }
        return shared;
    }

    private void show(int index, RecordCursor record) {
        record.showRecordAt(records.array(), places[index]);
    }

    RecordCursor cursor() {
        return new RecordCursor() {
            private int index;

            @Override
            public boolean next() {
                if (index == count) {
                    return false;
                }
                RecordBatch.this.show(index++, this);
                return true;
            }
        };
    }
}
