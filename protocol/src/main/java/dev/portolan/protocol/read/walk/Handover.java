package dev.portolan.protocol.read.walk;

import dev.portolan.protocol.sort.Background;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Carries one file's results from the thread that reads it to the traversal's caller, within a memory budget. */
final class Handover {
    private static final int BATCH_BYTES = 64 * 1024;

    private final long budget;
    private final Deque<Batch> batches = new ArrayDeque<>();
    private long queuedBytes;
    private boolean finished;
    private List<Object> filling = new ArrayList<>();
    private int fillingBytes;

    private record Batch(List<Object> items, int bytes) {}

    Handover(long budget) {
        this.budget = budget;
    }

    /** Adds an item. Throws {@link CancellationException} once the traversal is closed. */
    void add(Object item, int bytes) {
        filling.add(item);
        fillingBytes += bytes;
        if (fillingBytes >= BATCH_BYTES) {
            send();
        }
    }

    private synchronized void send() {
        try {
            while (queuedBytes > budget) {
                wait();
            }
        } catch (InterruptedException e) {
            throw new CancellationException();
        }
        enqueue();
    }

    synchronized void finish() {
        finished = true;
        enqueue();
    }

    private synchronized void enqueue() {
        batches.add(new Batch(filling, fillingBytes));
        queuedBytes += fillingBytes;
        filling = new ArrayList<>();
        fillingBytes = 0;
        notifyAll();
    }

    /** Waits for the next items; null at the end. */
    synchronized @Nullable List<Object> take() throws InterruptedIOException {
        try {
            while (batches.isEmpty() && !finished) {
                wait();
            }
        } catch (InterruptedException e) {
            throw Background.interrupted();
        }
        Batch batch = batches.poll();
        if (batch == null) {
            return null;
        }
        queuedBytes -= batch.bytes;
        notifyAll();
        return batch.items;
    }
}
