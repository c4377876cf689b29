package dev.portolan.builder.source.beacon;

import dev.portolan.builder.source.visits.DailyHit;
import dev.portolan.builder.source.visits.DailyHits;
import dev.portolan.builder.source.visits.VisitRules;
import dev.portolan.builder.state.Database;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What a {@link BeaconStore} held at one moment. */
public final class BeaconView implements Closeable {
    /**
     * A page that has had visits.
     *
     * @param url its address
     * @param visitors how many distinct ones; counting stops once there are enough
     * @param visits all that were counted
     * @param state "waiting" for visitors, "qualified" for a fetch, "listed", "refused" after a fetch, or "faded"
     */
    public record Page(Url url, int visitors, long visits, String state) {}

    private final Database database;
    private final Url site;
    private final Clock clock;

    BeaconView(Path file, Url site, Clock clock) {
        this.database = Database.open(file, BeaconStore.SCHEMA, true);
        this.site = site;
        this.clock = clock;
    }

    /** Opens the store of the site whose state is in this folder, if it has one. */
    public static Optional<BeaconView> in(Path stateFolder, Url site) {
        Path file = stateFolder.resolve(BeaconStore.FILE);
        return Files.exists(file) ? Optional.of(new BeaconView(file, site, Clock.systemUTC())) : Optional.empty();
    }

    /** Returns the visits by page and day. */
    public DailyHits daily() {
        return new DailyHits(database);
    }

    Database database() {
        return database;
    }

    Url urlOf(String path) {
        return Url.ofNormalForm(site.origin() + path);
    }

    /** Returns the first of the listed pages, or of the other qualified ones, that are due for a fetch. */
    public List<String> due(boolean listed, int most) {
        return database.list(
                "SELECT path FROM beacon_pages JOIN visited_pages USING (path) WHERE visitors >= "
                        + VisitRules.DEFAULT_MIN_VISITORS
                        + " AND listed = ? AND due <= ? ORDER BY due, weight DESC LIMIT ?",
                row -> row.getString(1),
                listed,
                clock.instant().getEpochSecond(),
                most);
    }

    /** Returns how many hits of the last {@link BeaconStore#DAYS} days had this outcome. */
    public long hits(Outcome outcome) {
        return database.number(
                "SELECT sum(hits) FROM beacon_hits WHERE outcome = ? AND day > ?",
                outcome.code(),
                clock.instant().getEpochSecond() / DailyHits.DAY - BeaconStore.DAYS);
    }

    public Optional<Instant> last(Outcome outcome) {
        long second = database.number("SELECT max(last) FROM beacon_hits WHERE outcome = ?", outcome.code());
        return second == 0 ? Optional.empty() : Optional.of(Instant.ofEpochSecond(second));
    }

    public long count(boolean listed) {
        return database.number("SELECT count(*) FROM beacon_pages WHERE listed = ?", listed);
    }

    /** Returns the most visited of the pages that are listed, or of those that are not. */
    public List<Page> pages(boolean listed, int most) {
        DailyHits daily = daily();
        // Most pages of a large site are listed, so those are sought from the most visited down.
        String tables = listed ? "visited_pages CROSS JOIN beacon_pages" : "beacon_pages CROSS JOIN visited_pages";
        return database.list(
                "SELECT path, visitors, CASE WHEN listed THEN 'listed' WHEN waiting IS NOT NULL THEN 'waiting' WHEN due = ? THEN 'faded' WHEN due = 0 THEN 'qualified' ELSE 'refused' END FROM "
                        + tables + " USING (path) WHERE listed = ? ORDER BY weight DESC, path LIMIT ?",
                row -> {
                    Url url = urlOf(row.getString(1));
                    return new Page(
                            url,
                            row.getInt(2),
                            daily.of(url).stream().mapToLong(DailyHit::hits).sum(),
                            row.getString(3));
                },
                BeaconStore.ASLEEP,
                listed,
                most);
    }

    @Override
    public void close() {
        database.close();
    }
}
