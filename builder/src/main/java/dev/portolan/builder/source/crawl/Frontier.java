package dev.portolan.builder.source.crawl;

import dev.portolan.builder.page.Link;
import dev.portolan.builder.page.PageFacts;
import dev.portolan.protocol.sort.Background;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The addresses waiting to be loaded. They load on many threads, but are handed back strictly in the order queued, so a
 * crawl's result is that of a plain breadth-first walk whatever the timing.
 */
final class Frontier implements Closeable {
    /** How far loading may run ahead of a slow page. */
    private static final int MAX_AHEAD = 512;

    /** An address whose turn has come. {@code loaded} is null if it was no longer wanted when loading would have begun. */
    record Turn(Node node, Loader.@Nullable Loaded loaded) {}

    private record Started(Node node, @Nullable Future<Loader.Loaded> result) {}

    private final Loader loader;
    private final ExecutorService workers;
    private final Deque<Node> waiting = new ArrayDeque<>();
    private final Deque<Started> started = new ArrayDeque<>();

    Frontier(Loader loader) {
        this.loader = loader;
        this.workers = Background.pool("crawl", loader.threads());
    }

    void add(Node node) {
        node.stage = Node.Stage.QUEUED;
        waiting.add(node);
    }

    int size() {
        return waiting.size() + started.size();
    }

    /**
     * Waits for the next address in order; null if there is none.
     *
     * @param wanted asked just before an address starts to load
     * @param stillNeeded the most pages worth loading from here on
     */
    @Nullable
    Turn next(Predicate<Node> wanted, int stillNeeded) throws IOException {
        while (!waiting.isEmpty() && started.size() < Math.max(1, Math.min(MAX_AHEAD, stillNeeded))) {
            Node node = waiting.remove();
            started.add(new Started(node, wanted.test(node) ? workers.submit(() -> load(node.url)) : null));
        }
        Started head = started.poll();
        if (head == null) {
            return null;
        }
        loader.store().saveProgressIfDue();
        return new Turn(head.node, head.result == null ? null : await(head.result));
    }

    /** A string keeps its hash, so hashing the links here spares the one thread that has to look them all up. */
    @SuppressWarnings("ReturnValueIgnored")
    private Loader.Loaded load(Url url) throws IOException {
        Loader.Loaded loaded = loader.load(url);
        PageFacts facts = loaded.page().visit().facts();
        for (Link link : facts == null ? List.<Link>of() : facts.links()) {
            link.url().hashCode();
        }
        return loaded;
    }

    private Loader.Loaded await(Future<Loader.Loaded> result) throws IOException {
        try {
            while (!result.isDone()) {
                try {
                    return result.get(300, TimeUnit.MILLISECONDS);
                } catch (TimeoutException slow) {
                    loader.store().saveProgress();
                    loader.whileWaiting();
                } catch (ExecutionException failed) {
                    break;
                }
            }
        } catch (InterruptedException e) {
            throw Background.interrupted();
        }
        return Background.await(result);
    }

    @Override
    public void close() {
        workers.shutdownNow();
    }
}
