package dev.portolan.builder.source.web;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.Ask;
import dev.portolan.builder.fetch.FetchOutcome;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.page.Visit;
import dev.portolan.builder.source.crawl.Loader;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tells a page that fails from a site that has died. When a page fails, or nothing has answered for a while, pages that
 * did answer are asked for again: the start page, and the latest other one in case the first comes from a cache.
 */
final class SiteWatch {
    /** With the checks' own time, a dead site is thus known within half a minute. */
    private static final Duration MAX_SILENCE = Duration.ofSeconds(8);

    private static final Duration CHECK_TIME = Duration.ofSeconds(12);
    private static final int ROUNDS = 4;
    /** A rate limit that names no pause mostly counts by the minute, which is this many of the usual retry pauses. */
    private static final int PAUSES_WHEN_THROTTLED = 120;

    private final Fetcher fetcher;
    private final Url startPage;
    private volatile @Nullable Url lastGood;
    private long confirmedAt = System.nanoTime();
    private long awayAt = System.nanoTime();
    private @Nullable Failure outage;

    SiteWatch(Fetcher fetcher, Url startPage) {
        this.fetcher = fetcher;
        this.startPage = startPage;
    }

    void noteGood(Url url) {
        lastGood = url;
    }

    void checkIfSilent() throws IOException {
        Fetcher.Health health = fetcher.health(startPage);
        if (health.silence().compareTo(MAX_SILENCE.plus(health.slowest())) > 0) {
            confirmAlive(System.nanoTime());
        }
    }

    /**
     * Returns once the site has been seen alive after this call began; calls that come together share one look.
     *
     * @param since a value of {@code System.nanoTime}
     * @return whether the site has been away since then, and is back
     * @throws Failure if it is down
     */
    boolean confirmAlive(long since) throws IOException {
        long asked = System.nanoTime();
        synchronized (this) {
            if (outage == null && confirmedAt - asked < 0) {
                long began = System.nanoTime();
                Url other = lastGood;
                Optional<String> trouble = check(startPage);
                trouble = trouble.isEmpty() && other != null && !other.equals(startPage) ? check(other) : trouble;
                outage = trouble.map(SiteWatch::stopped).orElse(null);
                confirmedAt = began;
            }
            if (outage != null) {
                throw outage;
            }
            return awayAt - since > 0;
        }
    }

    static Failure stopped(String trouble) {
        return Failure.unavailable("the site stopped answering during the crawl: " + trouble
                + ". The next build resumes where this one stopped.");
    }

    private Optional<String> check(Url url) throws IOException {
        Duration allowed = CHECK_TIME.plus(fetcher.health(url).slowest().multipliedBy(2));
        long began = System.nanoTime();
        for (int round = 1; ; round++) {
            // The first look is a single attempt, to learn whether the site is away at all.
            Ask ask = Ask.PAGE.urgently().within(allowed);
            FetchOutcome outcome = fetcher.fetch(url, round == 1 ? ask.once() : ask);
            Visit visit = Visit.of(outcome);
            if (!visit.kind().isPassing()) {
                awayAt = round > 1 ? System.nanoTime() : awayAt;
                return Optional.empty();
            }
            long spent = System.nanoTime() - began;
            boolean throttled = visit.status() == 429
                    && outcome instanceof FetchOutcome.Answered answer
                    && answer.retryAfter().isEmpty();
            boolean patient = throttled
                    ? spent < fetcher.settings().retryPause().toNanos() * PAUSES_WHEN_THROTTLED
                    : round < ROUNDS && spent < allowed.toNanos() / 2;
            if (!patient || visit.kind() != Visit.Kind.FAILED) {
                return Optional.of(url + " " + visit.note()
                        + (visit.kind() == Visit.Kind.CHALLENGE
                                ? ". " + Loader.challengeAdvice(fetcher.settings())
                                : ""));
            }
        }
    }
}
