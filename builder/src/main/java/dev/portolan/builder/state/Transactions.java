package dev.portolan.builder.state;

import dev.portolan.builder.failure.Failure;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A database that stays open for long and outlasts failures, such as a disk that was full for a while. Each piece of
 * work is committed whole or undone. Safe for many threads.
 */
public final class Transactions implements Closeable {
    private final Path file;
    private final Database.Schema schema;
    private @Nullable Database database;
    private boolean closed;

    /** Opens the file, making it if need be. */
    public Transactions(Path file, Database.Schema schema) {
        this.file = file;
        this.schema = schema;
        this.database = Database.open(file, schema, false);
    }

    public synchronized <T> T call(Function<Database, T> work) {
        if (closed) {
            throw Failure.unavailable(file + " is closed");
        }
        Database open = database != null ? database : Database.open(file, schema, false);
        // The driver discards a statement that has failed, so after a failure the connection is not used again.
        database = null;
        try {
            T result = work.apply(open);
            open.commit();
            database = open;
            return result;
        } finally {
            if (database == null) {
                open.close();
            }
        }
    }

    public void run(Consumer<Database> work) {
        call(open -> {
            work.accept(open);
            return true;
        });
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (database != null) {
            database.close();
        }
    }
}
