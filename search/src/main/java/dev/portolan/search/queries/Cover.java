package dev.portolan.search.queries;

import dev.portolan.builder.state.Database;
import dev.portolan.search.engine.Engine;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The stored periods that answer for a stretch of days. Imported tables may overlap each other and fetched days, and
 * cannot be split, so this is the choice without overlap that covers the most days, and then has the finest grain.
 *
 * @param ids the periods' rows
 * @param days how many days they cover
 */
record Cover(List<Long> ids, long days) {
    private record Stored(long id, Period period) {}

    private record Chain(
            long days, int length, long id, @Nullable Chain rest) {}

    private static final Chain NOTHING = new Chain(0, 0, 0, null);

    static Cover of(Database database, Engine engine, Facet facet, Period within) {
        NavigableMap<LocalDate, Chain> bestUntil = new TreeMap<>(Map.of(LocalDate.MIN, NOTHING));
        for (Stored stored : database.list(
                "SELECT id, first_day, last_day FROM search_periods WHERE engine = ? AND facet = ? AND first_day >= ? AND last_day <= ? ORDER BY last_day, id",
                row -> new Stored(
                        row.getLong(1),
                        new Period(LocalDate.parse(row.getString(2)), LocalDate.parse(row.getString(3)))),
                engine.code(),
                facet.name(),
                within.first().toString(),
                within.last().toString())) {
            Chain rest = bestUntil.lowerEntry(stored.period().first()).getValue();
            Chain with = new Chain(rest.days() + stored.period().days(), rest.length() + 1, stored.id(), rest);
            Chain best = bestUntil.lastEntry().getValue();
            if (with.days() > best.days() || (with.days() == best.days() && with.length() >= best.length())) {
                bestUntil.put(stored.period().last(), with);
            }
        }
        Chain best = bestUntil.lastEntry().getValue();
        List<Long> ids = new ArrayList<>();
        for (Chain link = best; link.rest() != null; link = link.rest()) {
            ids.add(link.id());
        }
        return new Cover(ids, best.days());
    }

    /** Tells whether figures of the two can be compared, as they cover about as many days. */
    boolean isLike(Cover other) {
        return Math.min(days, other.days) * 10 >= Math.max(days, other.days) * 9;
    }
}
