package dev.portolan.console.beacon;

import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;

/**
 * Allows each key so many turns in each period, in fixed memory and without keeping a key. Keys that share one of its
 * million counters share their turns.
 */
final class Quota {
    private static final int BITS = 20;

    private final int most;
    private final long periodMillis;
    private final long salt = new SecureRandom().nextLong() | 1;
    private final short[] taken = new short[1 << BITS];
    private long period;

    Quota(int most, Duration period) {
        this.most = most;
        this.periodMillis = period.toMillis();
    }

    synchronized boolean take(long site, String client, long millis) {
        if (millis / periodMillis > period) {
            period = millis / periodMillis;
            Arrays.fill(taken, (short) 0);
        }
        long hash = site * salt;
        for (int i = 0; i < client.length(); i++) {
            hash = (Long.rotateLeft(hash, 29) ^ client.charAt(i)) * salt;
        }
        int slot = (int) (hash >>> (Long.SIZE - BITS));
        if (taken[slot] >= most) {
            return false;
        }
        taken[slot]++;
        return true;
    }
}
