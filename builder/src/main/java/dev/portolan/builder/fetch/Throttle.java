package dev.portolan.builder.fetch;

/**
 * Decides how hard one host may be asked. It does no waiting and reads no clock: times are milliseconds on any scale.
 * It starts with two requests in flight, adds one after each round of prompt answers, and gives way when the site slows
 * down or says so.
 */
final class Throttle {
    static final int MOST_UNASKED = 8;

    private static final int FIRST = 2;
    /** Answers count as slow at this many times the best average, if that is also a difference that a visitor feels. */
    private static final int SLOW_FACTOR = 2;

    private static final int SLOW_MARGIN_MILLIS = 100;
    private static final double MAX_BACKOFF_MILLIS = 5000;

    private final boolean fixed;
    private int limit;
    private int inFlight;
    private int answersAtThisLimit;
    private double usualMillis = -1;
    private double bestMillis = Double.MAX_VALUE;
    private double spacingMillis;
    private double backoffMillis;
    private double lastStart = -Double.MAX_VALUE;
    private long pausedUntil = Long.MIN_VALUE;
    private long lastSlowdown = Long.MIN_VALUE;

    Throttle(int concurrency, double rate) {
        fixed = concurrency > 0;
        limit = fixed ? concurrency : FIRST;
        spacingMillis = rate > 0 ? 1000 / rate : 0;
    }

    /** Obeys a Crawl-delay. */
    void keepApart(long millis) {
        spacingMillis = Math.max(spacingMillis, (double) millis);
    }

    int limit() {
        return limit;
    }

    boolean hasRoom() {
        return inFlight < limit;
    }

    /** Returns how long the next request must still wait, room apart. */
    long millisToWait(long now) {
        return millisToWait(now, backoffMillis);
    }

    /** Returns how long a request must wait that may pass our own back-off, but nothing that the site or the user asked for. */
    long millisToWaitIfUrgent(long now) {
        return millisToWait(now, 0);
    }

    private long millisToWait(long now, double backoff) {
        return (long) Math.ceil(Math.max(
                0, Math.max((double) pausedUntil, lastStart + Math.max(spacingMillis, backoff)) - (double) now));
    }

    void started(long now) {
        inFlight++;
        lastStart = (double) now;
    }

    void ended() {
        inFlight--;
    }

    /** Notes an ordinary answer, and how long its headers took. */
    void answered(long millis) {
        backoffMillis = backoffMillis < 2 ? 0 : backoffMillis * 0.9;
        usualMillis = usualMillis < 0 ? (double) millis : usualMillis * 0.8 + (double) millis * 0.2;
        bestMillis = Math.min(bestMillis, usualMillis);
        if (fixed || ++answersAtThisLimit < Math.max(limit, 3)) {
            return;
        }
        answersAtThisLimit = 0;
        if (usualMillis <= Math.max(bestMillis * SLOW_FACTOR, bestMillis + SLOW_MARGIN_MILLIS)) {
            limit = Math.min(MOST_UNASKED, limit + 1);
        } else if (limit > 1) {
            limit = limit * 2 / 3;
        } else {
            // Slow even when asked one at a time: these pages are heavier, and our load is not the cause.
            bestMillis = usualMillis;
        }
    }

    /**
     * Notes a 429, a 503 or a time-out. Requests that were already in flight at the last such note tell nothing new.
     *
     * @param tooFast whether the site named our pace as the cause, so that requests are also spaced out
     */
    void overloaded(long startedAt, long now, boolean tooFast) {
        if (startedAt >= lastSlowdown) {
            lastSlowdown = now + 1;
            answersAtThisLimit = 0;
            limit = fixed ? limit : Math.max(1, limit / 2);
            backoffMillis = tooFast ? Math.min(MAX_BACKOFF_MILLIS, Math.max(50, backoffMillis * 2)) : backoffMillis;
        }
    }

    /** Obeys a Retry-After. */
    void pauseUntil(long time) {
        pausedUntil = Math.max(pausedUntil, time);
    }
}
