package dev.portolan.builder.source.visits;

import dev.portolan.builder.state.Database;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.url.Url;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A site's daily counts of visits, of errors that people met, and of each bot's hits.
 *
 * <pre>{@code
 * new DailyHits(state.database()).forEach(hit -> { if (hit.bot() == Bot.GOOGLEBOT) total += hit.hits(); });
 * }</pre>
 */
public final class DailyHits {
    /** The seconds of a day. */
    public static final int DAY = 86_400;

    /** A row costs SQLite more than its bytes do, so each holds many days. */
    public static final int PERIOD = 32 * DAY;

    private static final String SELECT = "SELECT path, period, counts FROM daily_hits";

    // An event is one long. From the top: the day, the group of bot, standing and status, "taken back", the day's
    // second.
    private static final long TAKEN_BACK = 1 << 17;
    private static final int GROUP_SHIFT = 18;
    private static final int GROUP_BITS = 24;
    private static final int DAY_SHIFT = GROUP_SHIFT + GROUP_BITS;

    private final Database database;

    /** One day of one group; {@code first} and {@code last} are epoch seconds. */
    private record Count(int group, long hits, long first, long last) {
        long key() {
            return ((first / DAY) << GROUP_BITS) | group;
        }

        Count plus(Count other) {
            return new Count(group, hits + other.hits, Math.min(first, other.first), Math.max(last, other.last));
        }
    }

    public DailyHits(Database database) {
        this.database = database;
    }

    public boolean isEmpty() {
        return database.number("SELECT EXISTS (SELECT 1 FROM daily_hits)") == 0;
    }

    /** Hands over all counts in constant memory, ordered by path, as a snapshot's addresses are, and then by day. */
    public void forEach(Consumer<DailyHit> consumer) {
        database.forEach(SELECT + " ORDER BY path, period", DailyHits::hitsOf, hits -> hits.forEach(consumer));
    }

    /** Deletes all counts before this second, which starts a {@link #PERIOD}. */
    public void forgetBefore(long second) {
        database.update("DELETE FROM daily_hits WHERE period < ?", second / PERIOD);
    }

    /** Returns the counts of one address, ordered by day. */
    public List<DailyHit> of(Url url) {
        return database.list(SELECT + " WHERE path = ? ORDER BY period", DailyHits::hitsOf, url.pathAndQuery()).stream()
                .flatMap(List::stream)
                .toList();
    }

    private static List<DailyHit> hitsOf(ResultSet row) throws SQLException {
        String path = row.getString(1);
        return countsOf(row).stream()
                .map(count -> new DailyHit(
                        path,
                        count.group >> 12 == 0 ? null : Bot.ALL.get((count.group >> 12) - 1),
                        Standing.ALL.get((count.group >> 10) & 3),
                        count.group & 1023,
                        count.hits,
                        Instant.ofEpochSecond(count.first),
                        Instant.ofEpochSecond(count.last)))
                .toList();
    }

    private static List<Count> countsOf(ResultSet row) throws SQLException {
        long start = row.getLong(2) * PERIOD;
        return new ByteReader(row.getBytes(3)).getList(in -> {
            long first = start + in.getNumber();
            return new Count(in.getCount(), in.getNumber(), first, first + in.getNumber());
        });
    }

    /** Packs one hit for {@link #add}; one that is {@code takenBack} undoes an earlier one. */
    @SuppressWarnings("EnumOrdinal")
    static long event(Hit hit, @Nullable Bot bot, Standing standing, boolean takenBack) {
        long group = ((bot == null ? 0 : bot.ordinal() + 1L) << 12)
                | ((long) standing.ordinal() << 10)
                | (hit.status() & 1023);
        return ((hit.second() / DAY) << DAY_SHIFT)
                | (group << GROUP_SHIFT)
                | (takenBack ? TAKEN_BACK : 0)
                | (hit.second() % DAY);
    }

    /** Adds the first {@code size} events to a path's counts. Unless {@code mayExist}, nothing is stored for it yet. */
    void add(String path, long[] events, int size, boolean mayExist) {
        Arrays.sort(events, 0, size);
        int from = 0;
        while (from < size) {
            long period = secondOf(events[from]) / PERIOD;
            int to = from + 1;
            while (to < size && secondOf(events[to]) / PERIOD == period) {
                to++;
            }
            List<Count> row = countsOf(events, from, to);
            if (mayExist) {
                database.forEach(
                        SELECT + " WHERE path = ? AND period = ?", DailyHits::countsOf, row::addAll, path, period);
            }
            row.sort(Comparator.comparingLong(Count::key));
            database.update("REPLACE INTO daily_hits VALUES (?, ?, ?)", path, period, encode(summed(row), period));
            from = to;
        }
    }

    private static long secondOf(long event) {
        return (event >>> DAY_SHIFT) * DAY + (event & (TAKEN_BACK - 1));
    }

    /** Counts the runs of sorted events that differ only in their second. */
    private static List<Count> countsOf(long[] events, int from, int to) {
        List<Count> counts = new ArrayList<>();
        int start = from;
        for (int next = from + 1; next <= to; next++) {
            if (next == to || events[next] / TAKEN_BACK != events[start] / TAKEN_BACK) {
                int group = (int) (events[start] >>> GROUP_SHIFT) & ((1 << GROUP_BITS) - 1);
                counts.add(new Count(
                        group,
                        (events[start] & TAKEN_BACK) == 0 ? next - start : start - next,
                        secondOf(events[start]),
                        secondOf(events[next - 1])));
                start = next;
            }
        }
        return counts;
    }

    private static List<Count> summed(List<Count> sorted) {
        List<Count> sums = new ArrayList<>();
        for (Count count : sorted) {
            boolean same = !sums.isEmpty() && sums.get(sums.size() - 1).key() == count.key();
            sums.add(same ? sums.remove(sums.size() - 1).plus(count) : count);
        }
        sums.removeIf(count -> count.hits <= 0);
        return sums;
    }

    private static byte[] encode(List<Count> counts, long period) {
        return new ByteWriter()
                .putList(
                        counts,
                        (out, count) -> out.putNumber(count.first - period * PERIOD)
                                .putNumber(count.group)
                                .putNumber(count.hits)
                                .putNumber(count.last - count.first))
                .toArray();
    }
}
