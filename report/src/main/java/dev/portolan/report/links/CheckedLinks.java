package dev.portolan.report.links;

import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.Database;
import dev.portolan.builder.state.SiteState;
import java.time.Instant;
import java.util.List;

/**
 * The result of one build's link check.
 *
 * @param internal whether the site's own files and fragments were checked
 * @param external whether outside links were
 * @param checked how many addresses that made
 * @param faults those that are broken or could not be judged
 */
public record CheckedLinks(boolean internal, boolean external, long checked, List<LinkFault> faults) {
    private static final CheckedLinks NONE = new CheckedLinks(false, false, 0, List.of());

    /** Returns what this full build checked. An earlier one's result is left out, as its faults may since have been mended. */
    public static CheckedLinks of(Database database, Build build) {
        return database.first(
                        "SELECT internal, external, checked FROM link_check WHERE after_build < ?1 AND checked_at >= ?2 AND NOT EXISTS (SELECT 1 FROM builds WHERE id > after_build AND id < ?1 AND published AND NOT is_update)",
                        row -> new CheckedLinks(
                                row.getBoolean(1),
                                row.getBoolean(2),
                                row.getLong(3),
                                database.list(
                                        "SELECT address, status, problem, broken FROM link_faults ORDER BY address",
                                        fault -> new LinkFault(
                                                fault.getString(1),
                                                fault.getInt(2),
                                                fault.getString(3).intern(),
                                                fault.getBoolean(4)))),
                        build.id(),
                        build.startedAt().toEpochMilli())
                .orElse(NONE);
    }

    /** Stores it for the build that is running, which commits it with its own record. */
    void store(SiteState state, Instant now) {
        Database database = state.database();
        database.update("DELETE FROM link_check");
        database.update("DELETE FROM link_faults");
        database.update(
                "INSERT INTO link_check VALUES (?, ?, ?, ?, ?)",
                state.builds().last().map(Build::id).orElse(0L),
                now.toEpochMilli(),
                internal,
                external,
                checked);
        for (LinkFault fault : faults) {
            database.update(
                    "REPLACE INTO link_faults VALUES (?, ?, ?, ?)",
                    fault.address(),
                    fault.status(),
                    fault.problem(),
                    fault.broken());
        }
    }
}
