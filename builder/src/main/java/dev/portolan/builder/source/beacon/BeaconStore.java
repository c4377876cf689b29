package dev.portolan.builder.source.beacon;

import dev.portolan.builder.source.visits.BotCheck;
import dev.portolan.builder.source.visits.DailyHits;
import dev.portolan.builder.source.visits.Hit;
import dev.portolan.builder.source.visits.HitRecorder;
import dev.portolan.builder.source.visits.Privacy;
import dev.portolan.builder.state.Database;
import dev.portolan.builder.state.Transactions;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The visits that a site's beacon has counted, and when each page is to be fetched. It is a database apart from the site's
 * state, so that hits are saved while a build holds that. Safe for many threads.
 */
public final class BeaconStore implements Closeable {
    /** How many addresses that are not listed a site may have. */
    public static final int MAX_CANDIDATES = 50_000;

    /** One build checks this many listed pages again, and fetches at least as many that are not yet listed. */
    public static final int BATCH = 50;

    /** Hits are summed over this many days. */
    public static final int DAYS = 30;

    /** The due time of a page whose visits have faded, until it gets another. */
    static final long ASLEEP = Long.MAX_VALUE;

    static final String FILE = "beacon.db";
    static final Database.Schema SCHEMA =
            new Database.Schema(0x50544C42, Database.class, List.of("002-visits.sql", "beacon.sql"));
    private static final int RETRY_SECONDS = 600;
    private static final int CLEAR_SECONDS = 600;

    /** Each page that a fetch confirms earns the next batch this many places. A made-up address earns none. */
    private static final int GROWTH = 8;

    private static final int MAX_BATCH = 10_000;
    private static final int CHANGES_AT_ONCE = 1000;

    /** The paths that one build fetches: those that are not yet listed, and the listed ones that it checks again. */
    record Batch(Set<String> qualified, List<String> listed) {
        Stream<String> all() {
            return Stream.concat(qualified.stream(), listed.stream());
        }
    }

    /** What a build found of a page whose standing has changed. */
    record Change(String path, boolean listed, boolean faded) {}

    private final Path file;
    private final Url site;
    private final Clock clock;
    private final Transactions transactions;

    /** The new addresses that a failed save let in, for which no client is charged again. */
    private final Set<String> granted = new HashSet<>();

    private long candidates;
    private long clearedAt;
    private volatile int batchSize = BATCH;
    private volatile boolean behind;

    /** Opens the store in a site's state folder, making it if need be. */
    public BeaconStore(Path stateFolder, Url site, Clock clock) {
        this.file = stateFolder.resolve(FILE);
        this.site = site;
        this.clock = clock;
        transactions = new Transactions(file, SCHEMA);
        transactions.run(this::recount);
    }

    /** Opens a view that keeps no hit waiting, however long it is read. */
    public BeaconView view() {
        return new BeaconView(file, site, clock);
    }

    /**
     * Saves hits, and the numbers of those that were dropped. If it throws, none was saved, and all may be given again.
     *
     * @param mayAdd is asked for each address that is new, and tells whether this client may bring another
     */
    public synchronized void save(List<BeaconHit> hits, Map<Outcome, Long> dropped, Predicate<String> mayAdd) {
        long now = clock.instant().getEpochSecond();
        if (now - clearedAt >= CLEAR_SECONDS) {
            transactions.run(database -> makeRoom(database, now / DailyHits.DAY));
            clearedAt = now;
        }
        Set<String> added = new HashSet<>();
        transactions.run(database -> {
            HitRecorder recorder = new HitRecorder(database, Privacy.ofCanonicals(site), BotCheck.NONE, clock);
            Map<Outcome, Long> outcomes = new HashMap<>(dropped);
            Set<String> admitted = new HashSet<>();
            for (BeaconHit hit : hits) {
                boolean counts = admitted.contains(hit.path()) || admit(database, hit, mayAdd, added);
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
        });
        candidates += added.size();
        granted.clear();
    }

    private boolean admit(Database database, BeaconHit hit, Predicate<String> mayAdd, Set<String> added) {
        Optional<Long> due =
                database.first("SELECT due FROM beacon_pages WHERE path = ?", row -> row.getLong(1), hit.path());
        if (due.isPresent()) {
            if (due.get() == ASLEEP) {
                database.update("UPDATE beacon_pages SET due = 0, tries = 0 WHERE path = ?", hit.path());
            }
            return true;
        }
        if (candidates + added.size() >= MAX_CANDIDATES
                || !(granted.contains(hit.path()) || mayAdd.test(hit.client()))) {
            return false;
        }
        granted.add(hit.path());
        added.add(hit.path());
        database.update("INSERT INTO beacon_pages (path) VALUES (?)", hit.path());
        return true;
    }

    /** A full table gives up only what a fetch has refuted, what has faded, and what one client named days ago. */
    private void makeRoom(Database database, long today) {
        database.update("DELETE FROM beacon_hits WHERE day <= ?", today - DAYS);
        recount(database);
        if (candidates >= MAX_CANDIDATES) {
            database.update(
                    "DELETE FROM visited_pages WHERE path IN (SELECT path FROM beacon_pages JOIN visited_pages USING (path) WHERE listed = 0 AND (tries > 1 OR due = ? OR (visitors = 1 AND last_day < ?)))",
                    ASLEEP,
                    today - 1);
            recount(database);
        }
    }

    private void recount(Database database) {
        candidates = database.number("SELECT count(*) FROM beacon_pages WHERE listed = 0");
    }

    /** Returns how many pages the next build will fetch. */
    public int countDue() {
        return (int) nextBatch().all().count();
    }

    private Batch nextBatch() {
        try (BeaconView view = view()) {
            return new Batch(new LinkedHashSet<>(view.due(false, batchSize)), view.due(true, BATCH));
        }
    }

    /** Tells whether the last batch was full and proved real, so that more real pages are likely to wait. */
    public boolean isBehind() {
        return behind;
    }

    /**
     * Returns the paths that a build is to fetch now. They count as tried whatever becomes of the build, and one that is
     * not listed waits twice as long each time, up to a week.
     */
    synchronized Batch takeDue() {
        Batch batch = nextBatch();
        long now = clock.instant().getEpochSecond();
        transactions.run(database -> batch.all()
                .forEach(path -> database.update(
                        "UPDATE beacon_pages SET due = ? + iif(listed, ?, ? << min(tries, 10)), tries = iif(listed, 0, tries + 1) WHERE path = ?",
                        now,
                        DailyHits.DAY,
                        RETRY_SECONDS,
                        path)));
        behind = batch.qualified().size() == batchSize;
        batchSize = BATCH;
        return batch;
    }

    /** Notes what came of a batch, some changes at a time, so that hits are saved in between. */
    void settle(Batch batch, List<Change> changes) {
        long now = clock.instant().getEpochSecond();
        for (int first = 0; first < changes.size(); first += CHANGES_AT_ONCE) {
            List<Change> some = changes.subList(first, Math.min(changes.size(), first + CHANGES_AT_ONCE));
            transactions.run(database -> some.forEach(change -> database.update(
                    "UPDATE beacon_pages SET listed = ?, due = ?, tries = 0 WHERE path = ?",
                    change.listed(),
                    change.listed() ? now + DailyHits.DAY : change.faded() ? ASLEEP : now + RETRY_SECONDS,
                    change.path())));
        }
        long confirmed = changes.stream()
                .filter(change -> change.listed() && batch.qualified().contains(change.path()))
                .count();
        boolean real = confirmed * 2 >= batch.qualified().size();
        synchronized (this) {
            batchSize = real ? (int) Math.max(BATCH, Math.min(MAX_BATCH, GROWTH * confirmed)) : BATCH;
            behind = behind && real;
            transactions.run(this::recount);
        }
    }

    @Override
    public synchronized void close() {
        transactions.close();
    }
}
