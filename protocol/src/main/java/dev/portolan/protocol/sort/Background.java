package dev.portolan.protocol.sort;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Work on daemon threads whose failures come back as they were thrown. */
public final class Background {
    private Background() {}

    /** Returns a pool whose threads start when needed and never keep the JVM alive. */
    public static ExecutorService pool(String name, int threads) {
        return Executors.newFixedThreadPool(threads, work -> {
            Thread thread = new Thread(work, "portolan-" + name);
            thread.setDaemon(true);
            return thread;
        });
    }

    /** Waits for a result. */
    public static <T> T await(Future<T> work) throws IOException {
        try {
            return work.get();
        } catch (InterruptedException e) {
            throw interrupted();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            }
            if (e.getCause() instanceof RuntimeException failure) {
                throw failure;
            }
            if (e.getCause() instanceof Error failure) {
                throw failure;
            }
            throw new IOException(e);
        }
    }

    /** Lets a pool end its work, and waits until it has. */
    public static void finish(ExecutorService pool) throws InterruptedIOException {
        pool.shutdown();
        try {
            pool.awaitTermination(1, TimeUnit.DAYS);
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    /** Restores the thread's interrupt flag, and returns the exception that ends its work. */
    public static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("interrupted");
    }
}
