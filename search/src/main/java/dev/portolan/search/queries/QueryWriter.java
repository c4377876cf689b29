package dev.portolan.search.queries;

import dev.portolan.builder.state.Database;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.Engine;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Stores one engine's searches. A replacement happens whole or not at all. */
public final class QueryWriter {
    /** Clears periods and adds their figures. */
    @FunctionalInterface
    public interface Replacement {
        void writeTo(QueryWriter writer) throws IOException;
    }

    private record Slot(Facet facet, Period period) {}

    private final Database database;
    private final Engine engine;
    private final Map<Slot, Long> periods = new HashMap<>();
    private long rows;

    private QueryWriter(Database database, Engine engine) {
        this.database = database;
        this.engine = engine;
    }

    /** Runs and commits a replacement, and returns how many rows it added. If it throws, nothing has changed. */
    public static long replace(SiteState state, Engine engine, Replacement replacement) throws IOException {
        Database database = state.database();
        QueryWriter writer = new QueryWriter(database, engine);
        database.update("SAVEPOINT searches");
        try {
            replacement.writeTo(writer);
        } catch (IOException | RuntimeException e) {
            database.update("ROLLBACK TO searches");
            throw e;
        }
        database.commit();
        return writer.rows;
    }

    /** Notes that the period is known, and drops what earlier replacements stored for exactly that period. */
    public void clear(Facet facet, Period period) {
        idOf(facet, period);
    }

    /** Adds figures, clearing the period at its first row. Rows of one name, as two spellings of a page, are summed. */
    public void add(Facet facet, Period period, String name, Figures figures) {
        long ranked = figures.position() > 0 ? figures.impressions() : 0;
        database.update(
                """
                INSERT INTO search_figures VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
                  impressions = impressions + excluded.impressions, clicks = clicks + excluded.clicks,
                  ranked = ranked + excluded.ranked, position_sum = position_sum + excluded.position_sum
                """,
                idOf(facet, period),
                facet == Facet.PAGE ? Url.tryParse(name).map(Url::toString).orElse(name) : name,
                figures.impressions(),
                figures.clicks(),
                ranked,
                ranked * figures.position());
        rows++;
    }

    private long idOf(Facet facet, Period period) {
        return periods.computeIfAbsent(new Slot(facet, period), slot -> {
            Object[] key = {
                engine.code(),
                facet.name(),
                period.first().toString(),
                period.last().toString()
            };
            database.update(
                    "DELETE FROM search_periods WHERE engine = ? AND facet = ? AND first_day = ? AND last_day = ?",
                    key);
            return database.number("INSERT INTO search_periods VALUES (NULL, ?, ?, ?, ?) RETURNING id", key);
        });
    }
}
