package dev.portolan.builder.visits;

import dev.portolan.builder.state.Database;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.url.Url;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
    static final int DAY = 86_400;

    /** A row costs SQLite more than its bytes do, so each holds many days. */
    private static final int PERIOD = 32 * DAY;

    private static final String SELECT = "SELECT path, period, counts FROM daily_hits";

    // An event is one long: the epoch second, a bit for "taken back", and above them the group of status, standing and
    // bot.
    private static final int GROUP_SHIFT = 35;
    private static final long SECONDS = (1L << 34) - 1;

    private final Database database;

    /** One day of one group; {@code first} and {@code last} are epoch seconds. */
    private record Count(int group, long hits, long first, long last) {
        long key() {
            return ((first / DAY) << 24) | group;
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
        return (group << GROUP_SHIFT) | (takenBack ? SECONDS + 1 : 0) | (hit.second() & SECONDS);
    }

    /** Adds the first {@code size} events to a path's counts. Unless {@code mayExist}, nothing is stored for it yet. */
    void add(String path, long[] events, int size, boolean mayExist) {
        Count[] counts = new Count[size];
        for (int i = 0; i < size; i++) {
            long second = events[i] & SECONDS;
            counts[i] = new Count(
                    (int) (events[i] >>> GROUP_SHIFT), (events[i] & (SECONDS + 1)) == 0 ? 1 : -1, second, second);
        }
        List<Count> sums = summed(Arrays.asList(counts));
        int from = 0;
        while (from < sums.size()) {
            long period = sums.get(from).first / PERIOD;
            int to = from;
            while (to < sums.size() && sums.get(to).first / PERIOD == period) {
                to++;
            }
            List<Count> row = new ArrayList<>(sums.subList(from, to));
            if (mayExist) {
                database.forEach(
                        SELECT + " WHERE path = ? AND period = ?", DailyHits::countsOf, row::addAll, path, period);
                row = summed(row);
            }
            row.removeIf(count -> count.hits <= 0);
            ByteWriter bytes = new ByteWriter()
                    .putList(
                            row,
                            (out, count) -> out.putNumber(count.first - period * PERIOD)
                                    .putNumber(count.group)
                                    .putNumber(count.hits)
                                    .putNumber(count.last - count.first));
            database.update("REPLACE INTO daily_hits VALUES (?, ?, ?)", path, period, bytes.toArray());
            from = to;
        }
    }

    private static List<Count> summed(List<Count> counts) {
        Map<Long, Count> sums = new TreeMap<>();
        counts.forEach(count -> sums.merge(count.key(), count, Count::plus));
        return new ArrayList<>(sums.values());
    }
}
