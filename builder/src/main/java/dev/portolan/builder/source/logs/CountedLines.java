package dev.portolan.builder.source.logs;

import dev.portolan.builder.source.visits.DailyHits;
import dev.portolan.builder.source.visits.HitRecorder;
import dev.portolan.builder.state.Database;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Remembers which log lines were counted, so that logs may be read again, overlap, and come in any order. A line's mark
 * is its second and 28 bits of a keyed hash. Equal lines within one file are so many requests; each is matched by one
 * mark of an earlier file.
 */
final class CountedLines implements HitRecorder.Memory {
    private static final int HOUR = 3600;
    private static final int HASH_BITS = 28;
    private static final int FILING_BITS = HitRecorder.FILING_BITS;
    private static final int MAX_HELD = 3_000_000;

    /** More than a year, so that a season can be held against the last. */
    private static final long KEPT_SECONDS = Duration.ofDays(400).toSeconds();

    private static final class Hour {
        private final long[] earlier;
        private final BitSet matched = new BitSet();
        private long[] added = new long[16];
        private int addedCount;
        private boolean changed;

        Hour(long[] earlier) {
            this.earlier = earlier;
        }
    }

    private final Database database;
    private final Map<Long, Hour> hours = new HashMap<>();
    private long held;
    private long second;
    private long mark;
    private long hourNumber = -1;
    private Hour hour = new Hour(new long[0]);
    private int match;
    private long repeats;

    CountedLines(Database database) {
        this.database = database;
    }

    /** Makes a line the current one. */
    void moveTo(long second, long lineHash) {
        this.second = second;
        this.mark = (((second % HOUR) << HASH_BITS) | (lineHash >>> (64 - HASH_BITS))) << FILING_BITS;
    }

    @Override
    public int recall() {
        if (second / HOUR != hourNumber) {
            hour = load(second / HOUR);
            hourNumber = second / HOUR;
        }
        match = hour.matched.nextClearBit(firstAtLeast(hour.earlier, mark));
        if (match >= hour.earlier.length || hour.earlier[match] >>> FILING_BITS != mark >>> FILING_BITS) {
            match = -1;
            return -1;
        }
        hour.matched.set(match);
        repeats++;
        return (int) (hour.earlier[match] - mark);
    }

    private static int firstAtLeast(long[] sorted, long value) {
        int low = 0;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    @Override
    public void remember(int filing) {
        hour.changed = true;
        if (match >= 0) {
            hour.earlier[match] = mark | filing;
            return;
        }
        if (hour.addedCount == hour.added.length) {
            hour.added = Arrays.copyOf(hour.added, hour.addedCount * 2);
        }
        hour.added[hour.addedCount++] = mark | filing;
        held++;
    }

    private Hour load(long number) {
        Hour found = hours.get(number);
        if (found == null) {
            if (held > MAX_HELD) {
                endFile();
            }
            found = new Hour(database.first(
                            "SELECT marks FROM counted_lines WHERE hour = ?", row -> decode(row.getBytes(1)), number)
                    .orElse(new long[0]));
            hours.put(number, found);
            held += found.earlier.length + 50;
        }
        return found;
    }

    private static long[] decode(byte[] bytes) {
        ByteReader in = new ByteReader(bytes);
        long[] marks = new long[in.getCount()];
        for (int i = 0; i < marks.length; i++) {
            marks[i] = (i == 0 ? 0 : marks[i - 1]) + in.getNumber();
        }
        return marks;
    }

    /** Writes the marks, so that the next file is matched against them too. */
    void endFile() {
        hours.forEach((number, each) -> {
            if (each.changed) {
                long[] marks = Arrays.copyOf(each.earlier, each.earlier.length + each.addedCount);
                System.arraycopy(each.added, 0, marks, each.earlier.length, each.addedCount);
                Arrays.sort(marks);
                ByteWriter out = new ByteWriter(8 * marks.length).putNumber(marks.length);
                for (int i = 0; i < marks.length; i++) {
                    out.putNumber(marks[i] - (i == 0 ? 0 : marks[i - 1]));
                }
                database.update("REPLACE INTO counted_lines VALUES (?, ?)", number, out.toArray());
            }
        });
        hours.clear();
        hourNumber = -1;
        held = 0;
    }

    /**
     * Deletes the marks and the daily counts that lie long before the newest line. They go together, or a log that is
     * read again would count twice. A wrong clock's hours to come are not the newest.
     */
    void forgetOld(Clock clock) {
        long newest = database.number(
                "SELECT max(hour) FROM counted_lines WHERE hour <= ?",
                clock.instant().getEpochSecond() / HOUR);
        long start = (newest * HOUR - KEPT_SECONDS) / DailyHits.PERIOD * DailyHits.PERIOD;
        if (database.number("SELECT EXISTS (SELECT 1 FROM counted_lines WHERE hour < ?)", start / HOUR) > 0) {
            database.update("DELETE FROM counted_lines WHERE hour < ?", start / HOUR);
            new DailyHits(database).forgetBefore(start);
            database.commit();
        }
    }

    /** Returns how many lines had been counted before. */
    long repeats() {
        return repeats;
    }
}
