package dev.portolan.console.account;

import dev.portolan.report.render.Values;
import java.time.Clock;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** Allows each key so many turns in a period that starts with its first. */
public final class RateLimit {
    /** With this many keys in their periods, new ones are refused, so that a flood can push none out. */
    private static final int MAX_KEYS = 100_000;

    /** A turn too many. */
    public static final class Exceeded extends RuntimeException {
        private final long seconds;

        Exceeded(long seconds) {
            super("That was too many tries. Wait " + Values.count((seconds + 59) / 60, "minute") + ".");
            this.seconds = seconds;
        }

        public long seconds() {
            return seconds;
        }
    }

    private record Turns(long until, int taken) {}

    private final int most;
    private final Duration period;
    private final Clock clock;

    /** In the order in which their periods end. */
    private final Map<String, Turns> turns = new LinkedHashMap<>();

    public RateLimit(int most, Duration period, Clock clock) {
        this.most = most;
        this.period = period;
        this.clock = clock;
    }

    /**
     * Takes a turn.
     *
     * @throws Exceeded if none is left
     */
    public synchronized void take(String key) {
        long now = clock.millis();
        Iterator<Turns> oldest = turns.values().iterator();
        while (oldest.hasNext() && oldest.next().until() <= now) {
            oldest.remove();
        }
        Turns before = turns.getOrDefault(key, new Turns(now + period.toMillis(), turns.size() < MAX_KEYS ? 0 : most));
        if (before.taken() >= most) {
            throw new Exceeded((before.until() - now + 999) / 1000);
        }
        turns.put(key, new Turns(before.until(), before.taken() + 1));
    }

    /** Gives back a turn that turned out not to count. */
    public synchronized void giveBack(String key) {
        turns.computeIfPresent(key, (same, before) -> new Turns(before.until(), before.taken() - 1));
    }
}
