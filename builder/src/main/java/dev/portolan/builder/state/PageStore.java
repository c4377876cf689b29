package dev.portolan.builder.state;

import dev.portolan.builder.page.PageCodec;
import dev.portolan.builder.page.PageDetails;
import dev.portolan.builder.page.PageFacts;
import dev.portolan.builder.page.PageReader;
import dev.portolan.builder.rules.Addresses;
import dev.portolan.protocol.url.Url;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What is stored of the pages under one crawled origin or folder. It is also a crawl's record of progress: a page
 * confirmed within the current run needs no second request, so a crawl that was cut off resumes by starting over.
 */
public final class PageStore {
    private static final Duration RESUME_WITHIN = Duration.ofDays(1);
    private static final Duration FORGET_AFTER = Duration.ofDays(90);
    private static final long COMMIT_EVERY_NANOS = 300_000_000;

    private static final String SELECT =
            "SELECT p.path, p.checked_at, p.answer, f.facts, f.reader, p.run FROM pages p LEFT JOIN page_facts f ON f.page = p.id WHERE p.origin = ?";

    private final Database database;
    private final long origin;
    private final Addresses addresses;
    private final long run;
    private final long startedAt;
    private final boolean resumed;
    private final boolean wasEmpty;
    private long lastCommit = System.nanoTime();

    @SuppressWarnings("ArrayRecordComponent") // It only carries the blobs out of the database's lock.
    private record Row(String path, long checkedAt, byte[] answer, byte @Nullable [] facts, int reader, long run) {
        static Row read(ResultSet row) throws SQLException {
            return new Row(
                    row.getString(1), row.getLong(2), row.getBytes(3), row.getBytes(4), row.getInt(5), row.getLong(6));
        }
    }

    /**
     * A stored page.
     *
     * @param page what is stored
     * @param fresh whether the run that is being resumed confirmed it within the last day
     */
    public record Found(StoredPage page, boolean fresh) {}

    /** An HTML page with all that is stored of it. */
    public record Read(StoredPage page, PageDetails details) {}

    private PageStore(Database database, long origin, Addresses addresses, long run, long startedAt, boolean resumed) {
        this.database = database;
        this.origin = origin;
        this.addresses = addresses;
        this.run = run;
        this.startedAt = startedAt;
        this.resumed = resumed;
        this.wasEmpty = database.number("SELECT EXISTS (SELECT 1 FROM pages WHERE origin = ?)", origin) == 0;
    }

    /**
     * Starts a run, or resumes an unfinished one that had the same settings.
     *
     * @param name tells this origin or folder from the site's others
     * @param settings a digest of all that could change an answer; null if a run is never to be resumed
     */
    public static PageStore startRun(
            Database database, String name, Addresses addresses, @Nullable String settings, Instant now) {
        boolean resumed = database.number(
                        "SELECT count(*) FROM origins WHERE name = ? AND settings = ? AND NOT finished", name, settings)
                > 0;
        database.update("INSERT INTO origins (name) VALUES (?) ON CONFLICT DO NOTHING", name);
        database.update(
                "UPDATE origins SET crawled = ?, published = ?, aliases = ?, used_at = ? WHERE name = ?",
                addresses.crawled().toString(),
                addresses.published().toString(),
                String.join(" ", addresses.aliases()),
                now.toEpochMilli(),
                name);
        if (!resumed) {
            database.update(
                    "UPDATE origins SET run = run + 1, started_at = ?, settings = ?, finished = 0 WHERE name = ?",
                    now.toEpochMilli(),
                    settings,
                    name);
        }
        database.update(
                "DELETE FROM origins WHERE used_at < ?", now.minus(FORGET_AFTER).toEpochMilli());
        database.commit();
        return read(database, "name = ?", name, resumed).get(0);
    }

    /** Lends an earlier build's pages to the one under way, whose confirming of visits then forgets none of them. */
    public static void carryOver(Database database, Build earlier, Instant now) {
        database.update(
                "UPDATE origins SET used_at = ? WHERE used_at >= ?",
                now.toEpochMilli(),
                earlier.startedAt().toEpochMilli());
        database.update(
                "UPDATE pages SET run = ? WHERE origin IN (SELECT id FROM origins WHERE name LIKE ?)",
                Long.MAX_VALUE,
                Place.VISITS + " %");
    }

    /** Makes the pages that were carried over part of their origin's latest run. */
    public static void endCarryingOver(Database database) {
        database.update(
                "UPDATE pages SET run = (SELECT run FROM origins WHERE id = pages.origin) WHERE run = ?",
                Long.MAX_VALUE);
    }

    /** Returns the origins that the build read. */
    public static List<PageStore> of(Database database, Build build) {
        return usedSince(database, build.startedAt());
    }

    /** Returns the origins that were read at this time or later. */
    public static List<PageStore> usedSince(Database database, Instant time) {
        return read(database, "used_at >= ?", time.toEpochMilli(), false);
    }

    private static List<PageStore> read(Database database, String condition, Object value, boolean resumed) {
        return database.list(
                "SELECT id, crawled, published, aliases, run, started_at FROM origins WHERE " + condition,
                row -> new PageStore(
                        database,
                        row.getLong(1),
                        new Addresses(
                                Url.parse(row.getString(2)),
                                Url.parse(row.getString(3)),
                                List.of(row.getString(4).split(" ", -1))),
                        row.getLong(5),
                        row.getLong(6),
                        resumed),
                value);
    }

    public Addresses addresses() {
        return addresses;
    }

    public boolean isResumed() {
        return resumed;
    }

    /** Looks up a crawled address. A page that an older reader read has a null for its facts. */
    public Optional<Found> find(Url url, Instant now) {
        return wasEmpty
                ? Optional.empty()
                : database.first(SELECT + " AND p.path = ?", Row::read, origin, url.pathAndQuery())
                        .map(row -> new Found(
                                decode(url, row),
                                resumed
                                        && row.run == run
                                        && row.checkedAt
                                                >= Math.max(
                                                        startedAt,
                                                        now.minus(RESUME_WITHIN).toEpochMilli())));
    }

    /** Hands over each page of the latest run, under its crawled address. */
    public void forEach(BiConsumer<Url, StoredPage> consumer) {
        database.forEach(
                SELECT + " AND p.run = ?",
                Row::read,
                row -> {
                    Url url = Url.ofNormalForm(addresses.crawled().origin() + row.path);
                    consumer.accept(url, decode(url, row));
                },
                origin,
                run);
    }

    /**
     * Hands over each HTML page with its details, under its crawled address. Pages of earlier runs are among them, so
     * that a crawl which is under way, or was cut off, hides none.
     */
    public void forEachRead(BiConsumer<Url, Read> consumer) {
        database.forEach(
                "SELECT p.path, p.checked_at, p.answer, f.facts, f.reader, p.run, d.details FROM pages p JOIN page_facts f ON f.page = p.id JOIN page_details d ON d.page = p.id WHERE p.origin = ? AND f.reader = ? ORDER BY p.path",
                row -> Map.entry(Row.read(row), row.getBytes(7)),
                row -> {
                    Url url = Url.ofNormalForm(addresses.crawled().origin() + row.getKey().path);
                    consumer.accept(url, new Read(decode(url, row.getKey()), PageCodec.decodeDetails(row.getValue())));
                },
                origin,
                PageReader.VERSION);
    }

    public Optional<PageDetails> details(Url url) {
        return database.first(
                        "SELECT d.details FROM pages p JOIN page_details d ON d.page = p.id WHERE p.origin = ? AND p.path = ?",
                        row -> row.getBytes(1),
                        origin,
                        url.pathAndQuery())
                .map(PageCodec::decodeDetails);
    }

    /** Stores an answer. {@code details} comes with a page that was just read, and is null if the stored facts still hold. */
    public void put(Url url, StoredPage page, @Nullable PageDetails details) {
        PageFacts facts = page.visit().facts();
        byte[] answer = StoredPageCodec.encode(page);
        byte[] factBytes = facts == null || details == null ? null : PageCodec.encode(url, facts);
        byte[] detailBytes = details == null ? null : PageCodec.encode(details);
        synchronized (database) {
            long id = database.number(
                    "INSERT INTO pages (origin, path, run, checked_at, answer) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET run = excluded.run, checked_at = excluded.checked_at, answer = excluded.answer RETURNING id",
                    origin,
                    url.pathAndQuery(),
                    run,
                    page.checkedAt().toEpochMilli(),
                    answer);
            if (factBytes != null) {
                database.update("REPLACE INTO page_facts VALUES (?, ?, ?)", id, PageReader.VERSION, factBytes);
                database.update("REPLACE INTO page_details VALUES (?, ?)", id, detailBytes);
            } else if (facts == null && !wasEmpty) {
                database.update("DELETE FROM page_facts WHERE page = ?", id);
                database.update("DELETE FROM page_details WHERE page = ?", id);
            }
        }
    }

    /** Keeps a page in this run as it is stored. {@code confirmedAt} is null if it could not be seen. */
    public void keep(Url url, @Nullable Instant confirmedAt) {
        database.update(
                "UPDATE pages SET run = ?, checked_at = coalesce(?, checked_at) WHERE origin = ? AND path = ?",
                run,
                confirmedAt == null ? null : confirmedAt.toEpochMilli(),
                origin,
                url.pathAndQuery());
    }

    /** Commits now and then, so that a kill loses little. Call it from one thread. */
    public void saveProgressIfDue() {
        if (System.nanoTime() - lastCommit > COMMIT_EVERY_NANOS) {
            saveProgress();
        }
    }

    public void saveProgress() {
        database.commit();
        lastCommit = System.nanoTime();
    }

    /** Ends the run. If it saw the whole site, pages that it did not meet are forgotten. */
    public void finishRun(boolean whole) {
        if (whole) {
            database.update("DELETE FROM pages WHERE origin = ? AND run < ?", origin, run);
        }
        database.update("UPDATE origins SET finished = 1 WHERE id = ?", origin);
        database.commit();
    }

    private StoredPage decode(Url url, Row row) {
        try {

            PageFacts facts = row.facts == null || row.reader != PageReader.VERSION
                    ? null
                    : PageCodec.decodeFacts(url, row.facts);
            return StoredPageCodec.decode(row.answer, facts, Instant.ofEpochMilli(row.checkedAt));
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw database.damaged("what it holds of " + url + " cannot be read");
        }
    }
}
