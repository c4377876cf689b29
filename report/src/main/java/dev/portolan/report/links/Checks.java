package dev.portolan.report.links;

import dev.portolan.builder.settings.Listener;
import dev.portolan.protocol.sort.Background;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** Runs checks on a few threads, and gathers what they find. */
final class Checks implements Closeable {
    private static final int THREADS = 16;

    /** Work that calls {@link #done} for each address. */
    interface Task {
        void run() throws IOException;
    }

    private final Listener listener;
    private final ExecutorService threads = Background.pool("links", THREADS);
    private final Deque<Future<?>> started = new ArrayDeque<>();
    private final List<LinkFault> faults = new ArrayList<>();
    private long count;

    Checks(Listener listener) {
        this.listener = listener;
    }

    /** Queues a task, waiting while many are queued. */
    void start(Task task) throws IOException {
        if (started.size() > 10_000) {
            Background.await(started.remove());
        }
        started.add(threads.submit(() -> {
            task.run();
            return true;
        }));
    }

    synchronized void done(Optional<LinkFault> fault) {
        fault.ifPresent(faults::add);
        listener.progress("links", ++count, 0);
    }

    synchronized long count() {
        return count;
    }

    /** Waits for all tasks, and returns the faults in the order of their addresses. */
    List<LinkFault> awaitAll() throws IOException {
        while (!started.isEmpty()) {
            Background.await(started.remove());
        }
        faults.sort(Comparator.comparing(LinkFault::address));
        return faults;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
