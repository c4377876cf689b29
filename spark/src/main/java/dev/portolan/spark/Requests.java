package dev.portolan.spark;

import dev.portolan.protocol.sort.Background;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** Makes many requests to a file system side by side, as an object store takes long over each. */
final class Requests {
    interface Request<T> {
        void make(T item) throws IOException;
    }

    private static final int THREADS = 32;

    private Requests() {}

    /** Returns, or throws the first failure, only when no request is under way. */
    static <T> void forEach(List<T> items, Request<T> request) throws IOException {
        ExecutorService threads = Background.pool("publish", THREADS);
        try {
            List<Callable<Boolean>> requests = items.stream()
                    .<Callable<Boolean>>map(item -> () -> {
                        request.make(item);
                        return true;
                    })
                    .toList();
            for (Future<Boolean> made : threads.invokeAll(requests)) {
                Background.await(made);
            }
        } catch (InterruptedException e) {
            throw Background.interrupted();
        } finally {
            threads.shutdown();
        }
    }
}
