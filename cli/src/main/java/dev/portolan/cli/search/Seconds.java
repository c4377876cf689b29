package dev.portolan.cli.search;

import dev.portolan.builder.failure.Failure;
import java.time.Duration;

/** Reads an option's number of seconds, which may be up to a day. */
final class Seconds {
    private Seconds() {}

    static Duration of(double seconds, String flag) {
        if (!(seconds >= 0 && seconds <= Duration.ofDays(1).toSeconds())) {
            throw Failure.badInput(flag + " must be a number of seconds, up to a day");
        }
        return Duration.ofMillis((long) (seconds * 1000));
    }
}
