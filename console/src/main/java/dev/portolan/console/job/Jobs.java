package dev.portolan.console.job;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rows.JsonValues;
import dev.portolan.console.store.Store;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The record of jobs, which is also their queue. */
public final class Jobs {
    private static final int MAX_WAITING = 500;
    public static final int MAX_WAITING_EACH = 25;

    /** A job that was running at this many kills may be their cause, and is not started again. */
    private static final int MAX_KILLS = 3;

    private static final int KEPT_OF_EACH_KIND = 100;
    private static final String SELECT =
            "SELECT id, user_id, site_id, kind, argument, created_at, state, message, result FROM jobs WHERE ";

    private final Store store;
    private final Clock clock;

    public Jobs(Store store, Clock clock) {
        this.store = store;
        this.clock = clock;
    }

    /** All visitors count as one user. A site's job that is waiting already is not added again. */
    Job add(String id, long userId, long siteId, Job.Kind kind, String argument) {
        Optional<Job> same = store.first(
                SELECT + "site_id = ? AND kind = ? AND argument = ? AND state = 'QUEUED'",
                Jobs::read,
                siteId,
                kind.name(),
                argument);
        if (same.isPresent()) {
            return same.get();
        }
        if (!kind.isUpkeep() && isFullFor(userId)) {
            throw Failure.unavailable("Too many jobs are waiting. Try again when some have run.");
        }
        store.update(
                "INSERT INTO jobs (id, user_id, site_id, kind, argument, created_at) VALUES (?, nullif(?, 0), nullif(?, 0), ?, ?, ?)",
                id,
                userId,
                siteId,
                kind.name(),
                argument,
                clock.millis());
        // The last job that went well stays, however many have failed since.
        String alike = " FROM jobs WHERE site_id = ?1 AND kind = ?2 AND (kind <> 'CHECK' OR argument = ?3) ";
        store.update(
                "DELETE FROM jobs WHERE state NOT IN ('QUEUED', 'RUNNING') AND number IN (SELECT number" + alike
                        + "ORDER BY number DESC LIMIT -1 OFFSET ?4)" + " AND number IS NOT (SELECT max(number)" + alike
                        + "AND state = 'DONE')",
                siteId,
                kind.name(),
                argument,
                KEPT_OF_EACH_KIND);
        return find(id).orElseThrow();
    }

    private boolean isFullFor(long userId) {
        List<Job> asked =
                waiting().stream().filter(job -> !job.kind().isUpkeep()).toList();
        return asked.size() >= MAX_WAITING
                || asked.stream().filter(job -> job.userId() == userId).count() >= MAX_WAITING_EACH;
    }

    /** Returns the ids of a user's jobs that may have a folder: the quick tools', and those that have not ended. */
    public List<String> withFilesOf(long userId) {
        return store.list(
                "SELECT id FROM jobs WHERE ifnull(user_id, 0) = ? AND (site_id IS NULL OR state IN ('QUEUED', 'RUNNING'))",
                row -> row.getString(1),
                userId);
    }

    public Optional<Job> find(String id) {
        return store.first(SELECT + "id = ?", Jobs::read, id);
    }

    /** Returns a site's builds, imports and submissions, the newest first. */
    public List<Job> history(long siteId, int most) {
        return store.list(
                SELECT
                        + "site_id = ? AND kind NOT IN ('CHECK', 'RECHECK_PROOF', 'REFRESH', 'REPORT') ORDER BY number DESC LIMIT ?",
                Jobs::read,
                siteId,
                most);
    }

    public Optional<Job> last(long siteId, Job.Kind kind) {
        return store.first(
                SELECT + "site_id = ? AND kind = ? ORDER BY number DESC LIMIT 1", Jobs::read, siteId, kind.name());
    }

    public Optional<Job> lastCheck(long siteId, long sitemapId) {
        return store.first(
                SELECT + "site_id = ? AND kind = 'CHECK' AND argument = ? ORDER BY number DESC LIMIT 1",
                Jobs::read,
                siteId,
                Long.toString(sitemapId));
    }

    public Optional<Job> lastPublished(long siteId) {
        return store.first(
                SELECT + "site_id = ? AND kind IN ('BUILD', 'REFRESH') AND state = 'DONE' ORDER BY number DESC LIMIT 1",
                Jobs::read,
                siteId);
    }

    /** Returns the build that waits for approval, unless a later one has been asked for. */
    public Optional<Job> held(long siteId) {
        return last(siteId, Job.Kind.BUILD).filter(job -> job.state() == Job.State.HELD);
    }

    /** Forgets the quick tools' jobs after a day. */
    public void expire() {
        store.update(
                "DELETE FROM jobs WHERE site_id IS NULL AND created_at < ?",
                clock.instant().minus(Duration.ofDays(1)).toEpochMilli());
    }

    List<Job> waiting() {
        return store.list(SELECT + "state = 'QUEUED' ORDER BY number", Jobs::read);
    }

    List<Job> started() {
        return store.list(SELECT + "state = 'RUNNING'", Jobs::read);
    }

    void set(Job job, Job.State state) {
        store.update("UPDATE jobs SET state = ? WHERE id = ?", state.name(), job.id());
    }

    void end(Job job, Job.End end) {
        store.update(
                "UPDATE jobs SET state = ?, message = ?, result = ? WHERE id = ?",
                end.state().name(),
                end.message(),
                JsonValues.toText(end.result()),
                job.id());
    }

    /** Queues again what was running when the process was killed. */
    void recover() {
        store.update("UPDATE jobs SET kills = kills + 1, state = 'QUEUED' WHERE state = 'RUNNING'");
        store.update(
                "UPDATE jobs SET state = 'FAILED', message = 'The console was killed each time that this ran.' WHERE state = 'QUEUED' AND kills >= ?",
                MAX_KILLS);
    }

    private static Job read(ResultSet row) throws SQLException {
        return new Job(
                row.getString(1),
                row.getLong(2),
                row.getLong(3),
                Job.Kind.valueOf(row.getString(4)),
                row.getString(5),
                Instant.ofEpochMilli(row.getLong(6)),
                Job.State.valueOf(row.getString(7)),
                row.getString(8),
                row.getString(9));
    }
}
