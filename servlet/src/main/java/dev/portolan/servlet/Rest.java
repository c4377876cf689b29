package dev.portolan.servlet;

import java.time.Duration;

/** How long the supplier is left alone after a generation, however many requests and invalidations arrive. */
final class Rest {
    static final Duration AFTER_FIRST_FAILURE = Duration.ofSeconds(5);

    private static final Duration LONGEST_AFTER_FAILURES = Duration.ofMinutes(15);
    /** A site that is listed this quickly may show each change at once. */
    private static final Duration CHEAP = Duration.ofSeconds(2);
    /** Generating then takes at most a fifth of the time. */
    private static final int TIMES_THE_WORK = 4;

    private Rest() {}

    /** Returns the rest after a generation that took so long, and was the last of so many failures in a row. */
    static Duration after(Duration work, int failures) {
        Duration forWork = work.compareTo(CHEAP) > 0 ? work.multipliedBy(TIMES_THE_WORK) : Duration.ZERO;
        if (failures == 0) {
            return forWork;
        }
        Duration doubled = AFTER_FIRST_FAILURE.multipliedBy(1L << Math.min(failures - 1, 20));
        Duration longer = doubled.compareTo(forWork) > 0 ? doubled : forWork;
        return longer.compareTo(LONGEST_AFTER_FAILURES) < 0 ? longer : LONGEST_AFTER_FAILURES;
    }
}
