package dev.portolan.console.job;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.settings.Listener;
import dev.portolan.console.site.Site;
import dev.portolan.console.site.Wording;
import dev.portolan.console.store.DataFolder;
import dev.portolan.console.store.Keys;
import dev.portolan.protocol.url.InvalidUrlException;
import dev.portolan.report.render.Values;
import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs the queued jobs. One that is cut off by a stop or a kill runs again at the next start. */
public final class Workers implements Closeable {

    private static final Duration STOP_PATIENCE = Duration.ofSeconds(20);
    private static final Duration CHECK_TIME = Duration.ofMinutes(10);
    private static final Duration BUILD_TIME = Duration.ofHours(24);

    /** Does a job. It is cancelled by an interrupt. */
    @FunctionalInterface
    public interface Work {
        Job.End run(Job job, Listener listener) throws IOException;
    }

    private static final class Running {
        final Job job;
        final Instant since;
        final Thread thread = Thread.currentThread();
        final Progress progress = new Progress();
        volatile Job.@Nullable End cutOff;

        Running(Job job, Instant since) {
            this.job = job;
            this.since = since;
        }

        void cutOff(Job.State state, String why) {
            cutOff = new Job.End(state, why, Map.of());
            Fetcher.interrupt(thread);
        }
    }

    private final Jobs jobs;
    private final Wording wording;
    private final Clock clock;
    private final Listener log;
    private final Map<String, Running> running = new HashMap<>();
    private final List<Thread> threads = new ArrayList<>();
    private boolean stopping;

    public Workers(Jobs jobs, DataFolder data, Clock clock, Listener log) {
        this.jobs = jobs;
        this.wording = new Wording(data);
        this.clock = clock;
        this.log = log;
    }

    public void start(Work work) {
        jobs.recover();
        for (Job.Lane lane : Job.Lane.values()) {
            for (int i = 0; i < lane.threads; i++) {
                Thread thread = new Thread(() -> serve(lane, work), "jobs-" + Job.code(lane));
                thread.setDaemon(true);
                threads.add(thread);
                thread.start();
            }
        }
    }

    /** Queues a site's job. */
    public Job add(Site site, Job.Kind kind, String argument) {
        return add(Keys.random(), site.userId(), site.id(), kind, argument);
    }

    /**
     * Queues a job under an id for which files may have been stored.
     *
     * @throws Failure if the queue is full
     */
    public synchronized Job add(String id, long userId, long siteId, Job.Kind kind, String argument) {
        notifyAll();
        return jobs.add(id, userId, siteId, kind, argument);
    }

    public synchronized void cancel(Job job) {
        Running run = running.get(job.id());
        if (run != null) {
            run.cutOff(Job.State.CANCELLED, "Cancelled.");
        } else if (jobs.find(job.id()).filter(Job::isActive).isPresent()) {
            jobs.end(job, new Job.End(Job.State.CANCELLED, "Cancelled.", Map.of()));
        }
    }

    /** Stops a job as failed, if it is still running. */
    public synchronized void fail(Job job, String why) {
        Optional.ofNullable(running.get(job.id())).ifPresent(run -> run.cutOff(Job.State.FAILED, why));
    }

    /**
     * Stops the jobs that have run too long, or whose site or user is gone. Ends those whose end could not be recorded,
     * as they would hold up the schedule.
     */
    public synchronized void stopStrays() {
        for (Job job : jobs.started()) {
            if (!running.containsKey(job.id())) {
                jobs.end(job, Job.End.of(false, "The console could not record how this ended."));
            }
        }
        for (Running run : running.values()) {
            Job.Lane lane = run.job.kind().lane();
            Duration limit = lane == Job.Lane.STATE || lane == Job.Lane.UPDATES ? BUILD_TIME : CHECK_TIME;
            if (run.since.plus(limit).isBefore(clock.instant())
                    || jobs.find(run.job.id()).isEmpty()) {
                run.cutOff(Job.State.FAILED, "It was stopped after " + Values.count(limit.toMinutes(), "minute") + ".");
            }
        }
    }

    public synchronized Optional<Progress.Step> step(Job job) {
        return Optional.ofNullable(running.get(job.id())).map(run -> run.progress.step());
    }

    public synchronized List<Job> running() {
        return running.values().stream().map(run -> run.job).toList();
    }

    public boolean isRunning(Predicate<Job> which) {
        return running().stream().anyMatch(which);
    }

    private void serve(Job.Lane lane, Work work) {
        while (true) {
            try {
                Running run = take(lane);
                if (run == null) {
                    return;
                }
                finish(run, attempt(run, work));
            } catch (Failure e) {
                log.warn("the job queue failed: " + e.getMessage());
                LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(5));
            } catch (InterruptedException e) {
                return;
            }
        }
    }

    /** Users who have nothing running go first. */
    private synchronized @Nullable Running take(Job.Lane lane) throws InterruptedException {
        while (!stopping) {
            Optional<Job> next = jobs.waiting().stream()
                    .filter(job -> job.kind().lane() == lane && !isRunning(other -> collide(job, other)))
                    .min(Comparator.comparing(job -> isRunning(other ->
                            other.userId() == job.userId() && other.kind().lane() == lane)));
            if (next.isPresent()) {
                Running run = new Running(next.get(), clock.instant());
                jobs.set(run.job, Job.State.RUNNING);
                running.put(run.job.id(), run);
                return run;
            }
            wait();
        }
        return null;
    }

    private static boolean collide(Job one, Job other) {
        return one.siteId() != 0
                && one.siteId() == other.siteId()
                && one.kind().lane() == other.kind().lane();
    }

    private Job.End attempt(Running run, Work work) {
        try {
            return work.run(run.job, run.progress);
        } catch (Failure | InvalidUrlException e) {
            return Job.End.of(false, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            return Job.End.of(false, Failure.describe(e));
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            if (run.cutOff == null) {
                log.warn(run.job.kind().title() + " of site " + run.job.siteId() + " failed: " + e);
            }
            return Job.End.of(false, "The console failed. Its operator can see why in its log.");
        }
    }

    private synchronized void finish(Running run, Job.End reached) {
        running.remove(run.job.id());
        // An interrupt was meant for this job, and must not reach the next.
        Thread.interrupted();
        notifyAll();
        Job.End cutOff = run.cutOff;
        Job.End end = cutOff != null && reached.state() == Job.State.FAILED ? cutOff : reached;
        Map<String, Object> result = new TreeMap<>(end.result());
        result.put(
                "messages",
                run.progress.messages().stream().map(wording::ofMessage).toList());
        jobs.end(run.job, new Job.End(end.state(), wording.ofMessage(end.message()), result));
    }

    /** Interrupts the running jobs, which go back into the queue, and waits for them. */
    @Override
    public void close() {
        synchronized (this) {
            stopping = true;
            running.values().stream()
                    .filter(run -> run.cutOff == null)
                    .forEach(run -> run.cutOff(Job.State.QUEUED, ""));
            notifyAll();
        }
        long deadline = System.nanoTime() + STOP_PATIENCE.toNanos();
        try {
            for (Thread thread : threads) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
