package dev.portolan.builder.fetch;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Makes threads wait for one host's {@link Throttle}. */
final class HostGate {
    private final Throttle throttle;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private long excusedUntil = now();
    private long slowestMillis;

    HostGate(FetchSettings settings) {
        throttle = new Throttle(settings.concurrency(), settings.rate());
    }

    static long now() {
        return System.nanoTime() / 1_000_000;
    }

    /** Waits for a turn, and returns when it began. */
    long enter(boolean urgent) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            while (true) {
                long now = now();
                long wait = urgent ? throttle.millisToWaitIfUrgent(now) : throttle.millisToWait(now);
                if (wait > 0) {
                    changed.await(wait, TimeUnit.MILLISECONDS);
                } else if (urgent || throttle.hasRoom()) {
                    throttle.started(now);
                    if (throttle.hasRoom()) {
                        changed.signal();
                    }
                    return now;
                } else {
                    changed.await();
                }
            }
        } finally {
            lock.unlock();
        }
    }

    /** Ends a turn. The outcome is null if the request broke off for reasons of our own. */
    void leave(long startedAt, @Nullable FetchOutcome outcome) {
        lock.lock();
        try {
            long now = now();
            throttle.ended();
            if (outcome instanceof FetchOutcome.Answered answer) {
                learnFrom(answer, startedAt, now);
            } else if (outcome instanceof FetchOutcome.Failed failed && failed.timedOut()) {
                throttle.overloaded(startedAt, now, false);
            }
            changed.signal();
        } finally {
            lock.unlock();
        }
    }

    private void learnFrom(FetchOutcome.Answered answer, long startedAt, long now) {
        if (!answer.isPassingFailure()) {
            throttle.answered(answer.millis());
            slowestMillis = Math.max(slowestMillis, answer.millis());
            excusedUntil = Math.max(excusedUntil, now + throttle.millisToWait(now));
        } else if (answer.status() == 429 || answer.status() == 503) {
            throttle.overloaded(startedAt, now, answer.status() == 429);
            answer.retryAfter().filter(Fetcher::isBearable).ifPresent(wait -> {
                throttle.pauseUntil(now + wait.toMillis());
                excusedUntil = Math.max(excusedUntil, now + wait.toMillis());
            });
        }
    }

    void keepApart(Duration delay) {
        lock.lock();
        try {
            throttle.keepApart(delay.toMillis());
            excusedUntil = Math.max(excusedUntil, now() + delay.toMillis());
        } finally {
            lock.unlock();
        }
    }

    Fetcher.Health health() {
        lock.lock();
        try {
            return new Fetcher.Health(
                    Duration.ofMillis(Math.max(0, now() - excusedUntil)), Duration.ofMillis(slowestMillis));
        } finally {
            lock.unlock();
        }
    }
}
