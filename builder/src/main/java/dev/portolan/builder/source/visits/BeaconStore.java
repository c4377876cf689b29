package dev.portolan.builder.source.visits;

import dev.portolan.builder.state.Database;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The visits that a site's beacon has counted, and when each page is to be fetched. It is a database apart from the site's
 * state, so that hits are saved while a build holds that. Safe for many threads.
 */
public final class BeaconStore implements Closeable {
    /** How many addresses that are not listed a site may have. */
    public static final int MAX_CANDIDATES = 50_000;

    /** One build fetches this many pages that are not yet listed, and checks this many listed ones again. */
    public static final int BATCH = 50;

    /** Hits are summed over this many days. */
    public static final int DAYS = 30;

    static final String QUALIFIED =
            " FROM beacon_pages JOIN visited_pages USING (path) WHERE visitors >= " + VisitRules.DEFAULT_MIN_VISITORS;

    /** The due time of a page whose visits have faded, until it gets another. */
    static final long ASLEEP = Long.MAX_VALUE;

    private static final Database.Schema SCHEMA =
            new Database.Schema(0x50544C42, Database.class, List.of("002-visits.sql", "beacon.sql"));
    private static final int RETRY_SECONDS = 600;
    private static final int CLEAR_SECONDS = 600;

    /** What a build found of a page whose standing has changed. */
    record Change(String path, boolean listed, boolean faded) {}

    private final Path file;
    private final Url site;
    private final Clock clock;
    private final Database database;
    private final HitRecorder recorder;
    private long candidates;
    private long clearedAt;

    public BeaconStore(Path file, Url site, Clock clock) {
        this.file = file;
        this.site = site;
        this.clock = clock;
        database = Database.open(file, SCHEMA, false);
        recorder = new HitRecorder(database, Privacy.ofCanonicals(site), BotCheck.NONE, clock);
        recount();
    }

    /** Opens a view that keeps no hit waiting, however long it is read. */
    public BeaconView view() {
        return new BeaconView(Database.open(file, SCHEMA, true), site, clock);
    }

    /**
     * Saves hits, and the numbers of those that were dropped.
     *
     * @param mayAdd is asked for each address that is new, and tells whether this client may bring another
     */
    public synchronized void save(List<BeaconHit> hits, Map<Outcome, Long> dropped, Predicate<String> mayAdd) {
        long now = clock.instant().getEpochSecond();
        Map<Outcome, Long> outcomes = new EnumMap<>(Outcome.class);
        outcomes.putAll(dropped);
        makeRoom(now);
        Set<String> admitted = new HashSet<>();
        for (BeaconHit hit : hits) {
            boolean counts = admitted.contains(hit.path()) || admit(hit, mayAdd);
            if (counts) {
                admitted.add(hit.path());
                recorder.add(new Hit(now, "GET", hit.path(), 200, hit.client(), null), HitRecorder.Memory.NONE);
            }
            outcomes.merge(counts ? Outcome.COUNTED : Outcome.TOO_MANY_PAGES, 1L, Long::sum);
        }
        outcomes.forEach((outcome, count) -> database.update(
                "INSERT INTO beacon_hits VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET hits = hits + excluded.hits, last = excluded.last",
                now / DailyHits.DAY,
                outcome.code(),
                count,
                now));
        recorder.commit();
    }

    private boolean admit(BeaconHit hit, Predicate<String> mayAdd) {
        Optional<Long> due =
                database.first("SELECT due FROM beacon_pages WHERE path = ?", row -> row.getLong(1), hit.path());
        if (due.isPresent()) {
            if (due.get() == ASLEEP) {
                database.update("UPDATE beacon_pages SET due = 0, tries = 0 WHERE path = ?", hit.path());
            }
            return true;
        }
        if (candidates >= MAX_CANDIDATES || !mayAdd.test(hit.client())) {
            return false;
        }
        database.update("INSERT INTO beacon_pages (path) VALUES (?)", hit.path());
        candidates++;
        return true;
    }

    /** A full table gives up only what a fetch has refuted, what has faded, and what one client named days ago. */
    private void makeRoom(long now) {
        if (now - clearedAt < CLEAR_SECONDS) {
            return;
        }
        clearedAt = now;
        long today = now / DailyHits.DAY;
        database.update("DELETE FROM beacon_hits WHERE day <= ?", today - DAYS);
        recount();
        if (candidates >= MAX_CANDIDATES) {
            database.update(
                    "DELETE FROM visited_pages WHERE path IN (SELECT path FROM beacon_pages JOIN visited_pages USING (path) WHERE NOT listed AND (tries > 1 OR due = ? OR (visitors = 1 AND last_day < ?)))",
                    ASLEEP,
                    today - 1);
            recount();
        }
    }

    private void recount() {
        candidates = database.number("SELECT count(*) FROM beacon_pages WHERE NOT listed");
        database.commit();
    }

    /**
     * Returns the paths that a build is to fetch now. They count as tried whatever becomes of the build, and one that is
     * not listed waits twice as long each time, up to a week.
     */
    public List<String> takeDue() {
        List<String> paths = new ArrayList<>();
        try (BeaconView view = view()) {
            paths.addAll(view.due(false));
            paths.addAll(view.due(true));
        }
        long now = clock.instant().getEpochSecond();
        synchronized (this) {
            paths.forEach(path -> database.update(
                    "UPDATE beacon_pages SET due = ? + iif(listed, ?, ? << min(tries, 10)), tries = iif(listed, 0, tries + 1) WHERE path = ?",
                    now,
                    DailyHits.DAY,
                    RETRY_SECONDS,
                    path));
            database.commit();
        }
        return paths;
    }

    /** Takes the lock for each page, so that hits are saved in between. */
    void settle(List<Change> changes) {
        long now = clock.instant().getEpochSecond();
        for (Change change : changes) {
            synchronized (this) {
                database.update(
                        "UPDATE beacon_pages SET listed = ?, due = ?, tries = 0 WHERE path = ?",
                        change.listed(),
                        change.listed() ? now + DailyHits.DAY : change.faded() ? ASLEEP : now + RETRY_SECONDS,
                        change.path());
            }
        }
        synchronized (this) {
            recount();
        }
    }

    @Override
    public synchronized void close() {
        database.close();
    }
}
