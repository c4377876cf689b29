package dev.portolan.builder.input;

import dev.portolan.protocol.sort.Background;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Runs a producer on a thread of its own, a few batches ahead of the one that takes its items. */
public final class ReadAhead<T> implements Closeable {
    private static final int BATCH = 256;
    /** Enough to bridge a pause on either side, as when a file is being written. */
    private static final int BATCHES_AHEAD = 16;

    /** Ends a batch of large items early, so that the heap needed does not grow with them. */
    private static final int BATCH_CHARS = 1 << 18;

    /** Gives items one by one, and null at the end. */
    @FunctionalInterface
    public interface Producer<T> {
        @Nullable
        T next() throws IOException;
    }

    private final Producer<T> producer;
    private final ToIntFunction<T> chars;
    private final ExecutorService worker = Background.pool("read", 1);
    private final Deque<Future<List<T>>> coming = new ArrayDeque<>();
    private List<T> batch = List.of();
    private int at;

    /** Touched by the worker alone. */
    private boolean ended;

    /** Starts a producer, given about how many characters an item holds. */
    public ReadAhead(Producer<T> producer, ToIntFunction<T> chars) {
        this.producer = producer;
        this.chars = chars;
        for (int i = 0; i < BATCHES_AHEAD; i++) {
            coming.add(worker.submit(this::produce));
        }
    }

    private List<T> produce() throws IOException {
        if (ended) {
            return List.of();
        }
        // A producer that throws is not asked again.
        ended = true;
        // The loop touches no field: the other thread writes beside them, and the cores would fight over that memory.
        Producer<T> source = producer;
        ToIntFunction<T> size = chars;
        List<T> items = new ArrayList<>(BATCH);
        long held = 0;
        for (T item = source.next(); item != null; item = source.next()) {
            items.add(item);
            held += size.applyAsInt(item);
            if (items.size() == BATCH || held >= BATCH_CHARS) {
                ended = false;
                break;
            }
        }
        return items;
    }

    /** Returns the next item, or null at the end. What the producer throws is thrown here. */
    public @Nullable T next() throws IOException {
        if (at == batch.size()) {
            batch = Background.await(coming.remove());
            coming.add(worker.submit(this::produce));
            at = 0;
        }
        return batch.isEmpty() ? null : batch.get(at++);
    }

    @Override
    public void close() {
        coming.forEach(batch -> batch.cancel(false));
        worker.shutdown();
    }
}
