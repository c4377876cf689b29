package dev.portolan.servlet;

import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.ERROR;
import static java.lang.System.Logger.Level.WARNING;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Holds the last good version and decides when to make the next: one generation at a time, each on a thread of its own.
 * Requests drive it, so there is no thread and no load between them.
 */
final class SitemapCache {
    /** What there is under a name. */
    sealed interface Lookup {}

    /** The caller holds the file's content, and must release it. */
    record Found(Version.File file) implements Lookup {}

    record Unknown() implements Lookup {}

    record NotYet(Duration retryAfter) implements Lookup {}

    /** With nothing to serve, requests wait until a generation is this old. Any longer would starve the application. */
    private static final Duration FIRST_WAIT = Duration.ofSeconds(10);
    /** With an old version to serve, only the request that started the generation waits, and only so long. */
    private static final Duration REFRESH_WAIT = Duration.ofSeconds(2);

    private static final Duration STOP_WAIT = Duration.ofSeconds(5);
    /** A call that ignores its interrupt probably holds a pooled connection, so only so many may pile up. */
    private static final int MAX_STUCK_CALLS = 3;

    private final Settings settings;
    private final Generator generator;
    private final @Nullable ClassLoader application = Thread.currentThread().getContextClassLoader();
    private final List<Run> alive = new ArrayList<>();
    private Version version = Version.NONE;
    private @Nullable Run running;
    private Instant generatedAt = Instant.EPOCH;
    private Instant restUntil = Instant.EPOCH;
    private int failures;
    /** Invalidations are numbered, and a version answers only those that came before its generation began. */
    private long invalidations;

    private long answered;
    private long lastAllowingShrink;
    private boolean closed;

    SitemapCache(Settings settings) {
        this.settings = settings;
        this.generator = new Generator(settings);
    }

    Lookup open(String name) {
        Run awaited;
        Duration patience;
        synchronized (this) {
            Run started = startIfDue();
            awaited = version.exists() ? started : running;
            patience = version.exists() ? REFRESH_WAIT : FIRST_WAIT;
        }
        if (awaited != null) {
            awaited.awaitAge(patience.compareTo(settings.timeout()) < 0 ? patience : settings.timeout());
        }
        return find(name);
    }

    private synchronized Lookup find(String name) {
        if (!version.exists()) {
            Duration rest = Duration.between(now(), restUntil);
            return new NotYet(rest.compareTo(Rest.AFTER_FIRST_FAILURE) > 0 ? rest : Rest.AFTER_FIRST_FAILURE);
        }
        Version.File file = version.files().get(name);
        return file != null && file.content().hold() ? new Found(file) : new Unknown();
    }

    synchronized void invalidate() {
        invalidations++;
    }

    synchronized void invalidateAllowingShrink() {
        lastAllowingShrink = ++invalidations;
        restUntil = Instant.EPOCH;
    }

    synchronized void refresh() {
        invalidate();
        startIfDue();
    }

    /** Returns the generation that this call started, if any. */
    private @Nullable Run startIfDue() {
        Instant now = now();
        if (running != null && Duration.between(running.began, now).compareTo(settings.timeout()) > 0) {
            abandon(running);
        }
        boolean fresh = version.exists()
                && answered == invalidations
                && Duration.between(generatedAt, now).compareTo(settings.cacheFor()) < 0;
        if (closed || fresh || running != null || now.isBefore(restUntil)) {
            return null;
        }
        alive.removeIf(run -> !run.thread.isAlive());
        if (alive.stream().filter(run -> run.abandoned).count() >= MAX_STUCK_CALLS) {
            fail(now, now, new Generator.Refusal(MAX_STUCK_CALLS + " earlier calls of the supplier still hang"));
            return null;
        }
        Run run = new Run(now);
        run.thread.start();
        alive.add(run);
        running = run;
        return run;
    }

    private void abandon(Run run) {
        TimeoutException late = new TimeoutException("it took longer than " + settings.timeout() + ", and was here");
        late.setStackTrace(run.thread.getStackTrace());
        run.thread.interrupt();
        run.abandoned = true;
        running = null;
        fail(run.began, run.began.plus(settings.timeout()), late);
        run.ended.countDown();
    }

    private synchronized void succeeded(Run run, Version next) {
        if (!run.equals(running)) {
            next.release();
            return;
        }
        running = null;
        version.release();
        version = next;
        generatedAt = run.began;
        answered = run.answers;
        failures = 0;
        Duration work = Duration.between(run.began, now());
        restUntil = now().plus(Rest.after(work, 0));
        Settings.LOG.log(DEBUG, () -> settings.writing().sitemapUrl() + " was generated in " + work);
    }

    private synchronized void failed(Run run, Throwable cause) {
        if (run.equals(running)) {
            running = null;
            fail(run.began, now(), cause);
        }
    }

    private void fail(Instant began, Instant ended, Throwable cause) {
        restUntil = ended.plus(Rest.after(Duration.between(began, ended), ++failures));
        String message = settings.writing().sitemapUrl() + " was not generated; "
                + (version.exists() ? "the last good version stays" : "requests get 503");
        if (cause instanceof Generator.Refusal) {
            Settings.LOG.log(ERROR, message + ": " + cause.getMessage());
        } else {
            Settings.LOG.log(ERROR, message, cause);
        }
    }

    /** Stops generating, and frees each file as soon as no download needs it. */
    void close() {
        List<Thread> stopping;
        synchronized (this) {
            closed = true;
            if (running != null) {
                running.ended.countDown();
                running = null;
            }
            version.release();
            version = Version.NONE;
            stopping = alive.stream().map(run -> run.thread).toList();
        }
        stopping.forEach(Thread::interrupt);
        long deadline = System.nanoTime() + STOP_WAIT.toNanos();
        try {
            for (Thread thread : stopping) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (stopping.stream().anyMatch(Thread::isAlive)) {
            Settings.LOG.log(
                    WARNING, settings.writing().sitemapUrl() + ": the supplier ignores its interrupt, and runs on");
        }
    }

    private Instant now() {
        return settings.clock().instant();
    }

    /** One generation. It is made while the cache is locked, and counts only as long as it is the running one. */
    private final class Run implements Runnable {
        private final Instant began;
        private final long beganNanos = System.nanoTime();
        private final long answers = invalidations;
        private final boolean mayShrink = settings.allowShrink() || lastAllowingShrink > answered;
        private final Version previous = version;
        private final CountDownLatch ended = new CountDownLatch(1);
        private final Thread thread;
        private boolean abandoned;

        Run(Instant began) {
            this.began = began;
            // Inheriting no thread-locals keeps the first visitor's identity out of everybody's sitemap.
            thread = new Thread(null, this, "portolan-sitemap", 0, false);
            thread.setDaemon(true);
            thread.setContextClassLoader(application);
        }

        @Override
        public void run() {
            try {
                succeeded(this, generator.generate(previous, mayShrink));
            } catch (Exception | Error e) {
                failed(this, e);
            } finally {
                ended.countDown();
            }
        }

        void awaitAge(Duration age) {
            try {
                boolean unused = ended.await(age.toNanos() - (System.nanoTime() - beganNanos), TimeUnit.NANOSECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
