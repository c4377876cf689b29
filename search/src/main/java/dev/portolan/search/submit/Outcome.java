package dev.portolan.search.submit;

import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.Engine;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/**
 * What came of telling one engine.
 *
 * @param engine which
 * @param at when
 * @param kind how it went
 * @param urls how many page addresses IndexNow accepted, or would be sent; 0 for the others, which get the sitemap
 * @param message the same in words
 * @param sample in a dry run, the first addresses that would be sent
 */
public record Outcome(Engine engine, Instant at, Kind kind, long urls, String message, List<Url> sample) {
    /** How it went. */
    public enum Kind {
        SUBMITTED,
        /** IndexNow has accepted all changes already. */
        UNCHANGED,
        /** IndexNow has yet to check the key; the addresses wait for the next submission. */
        PENDING,
        FAILED,
        DRY_RUN;

        public String code() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** Returns each engine's last outcome, leaving aside those in which there was nothing to send. */
    public static List<Outcome> last(SiteState state) {
        return state.database()
                .list(
                        "SELECT engine, at, outcome, urls, message FROM submissions WHERE id IN (SELECT max(id) FROM submissions GROUP BY engine) ORDER BY engine DESC",
                        row -> new Outcome(
                                Engine.ofCode(row.getString(1)),
                                Instant.ofEpochMilli(row.getLong(2)),
                                Kind.valueOf(row.getString(3)),
                                row.getLong(4),
                                row.getString(5),
                                List.of()));
    }

    void recordIn(SiteState state) {
        if (kind != Kind.UNCHANGED && kind != Kind.DRY_RUN) {
            state.database()
                    .update(
                            "INSERT INTO submissions VALUES (NULL, ?, ?, ?, ?, ?)",
                            engine.code(),
                            at.toEpochMilli(),
                            kind.name(),
                            urls,
                            message);
            state.database().commit();
        }
    }
}
