package dev.portolan.console.job;

import dev.portolan.builder.rows.Json;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;

/**
 * A piece of work as it stands.
 *
 * @param id random, as the address of a visitor's job is all that guards it
 * @param userId who asked for it, or 0 for a visitor
 * @param siteId its site, or 0 for a quick tool
 * @param kind what it does
 * @param argument what it does that to, or ""
 * @param createdAt when it was asked for
 * @param state how far it is
 * @param message how it ended, in a sentence
 * @param resultText what it found, as a JSON object
 */
public record Job(
        String id,
        long userId,
        long siteId,
        Kind kind,
        String argument,
        Instant createdAt,
        State state,
        String message,
        String resultText) {
    /** Workers are kept apart, so that no long build delays an update or a check, and no visitor an owner. */
    public enum Lane {
        /** Jobs that hold their site's state. */
        STATE(2),
        UPDATES(4),
        CHECKS(2),
        TOOLS(2);

        final int threads;

        Lane(int threads) {
            this.threads = threads;
        }
    }

    /** What a job does. {@code Dispatch} hands each kind to its code, and {@code Schedule} queues those that recur. */
    public enum Kind {
        /** With a held build's id as its argument, it publishes that one. */
        BUILD("Build", Lane.STATE),
        REFRESH("Beacon update", Lane.UPDATES),
        REPORT("Report", Lane.STATE),
        IMPORT_LOGS("Log import", Lane.STATE),
        IMPORT_QUERIES("Query import", Lane.STATE),
        SUBMIT("Submission", Lane.STATE),
        ASK_ENGINES("Engine status", Lane.STATE),
        CHECK("Sitemap check", Lane.CHECKS),
        RECHECK_PROOF("Ownership check", Lane.CHECKS),
        QUICK_CRAWL("Quick sitemap", Lane.TOOLS),
        QUICK_CHECK("Sitemap check", Lane.TOOLS);

        private final String title;
        private final Lane lane;

        Kind(String title, Lane lane) {
            this.title = title;
            this.lane = lane;
        }

        public String title() {
            return title;
        }

        public Lane lane() {
            return lane;
        }

        /** Tells whether it adds to its user's files, and so needs room within the disk quota. */
        public boolean takesRoom() {
            return this != RECHECK_PROOF && this != SUBMIT;
        }

        /** Tells whether only the console asks for it. At most one such job of a site waits, so the queue is never too full. */
        boolean isUpkeep() {
            return this == REFRESH || this == REPORT;
        }
    }

    /** How far a job is. A build is {@code HELD} if it would shrink the sitemap, until its owner approves. */
    public enum State {
        QUEUED,
        RUNNING,
        DONE,
        HELD,
        FAILED,
        CANCELLED
    }

    /** How a job ended. */
    public record End(State state, String message, Map<String, ?> result) {
        public static End of(boolean well, String message) {
            return new End(well ? State.DONE : State.FAILED, message, Map.of());
        }
    }

    public Json result() {
        return Json.parse(resultText);
    }

    public boolean isActive() {
        return state == State.QUEUED || state == State.RUNNING;
    }

    /** Returns a kind or a state as JSON names it. */
    public static String code(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
