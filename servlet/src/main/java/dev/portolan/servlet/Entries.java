package dev.portolan.servlet;

import dev.portolan.protocol.encode.PartCutter;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.sort.EntrySorter;
import dev.portolan.protocol.url.Scope;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.time.DateTimeException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes the pages of one generation from an {@link EntrySupplier}. They may come in any order and number, and from
 * several threads; those of one URL are merged. A page that the sitemap may not list is left out and logged.
 */
public final class Entries {
    private final Scope scope;
    private final EntrySorter sorter;
    private final Consumer<String> leftOut;
    private final Thread generation = Thread.currentThread();
    private @Nullable IOException failure;
    private boolean ended;

    Entries(Scope scope, EntrySorter sorter, Consumer<String> leftOut) {
        this.scope = scope;
        this.sorter = sorter;
        this.leftOut = leftOut;
    }

    /**
     * Adds a page.
     *
     * @param entry the page
     * @throws UncheckedIOException if the generation has been stopped, or the disk has failed
     * @throws IllegalStateException if the supplier has returned already
     */
    public synchronized void add(Entry entry) {
        checkOpen();
        try {
            Optional<String> objection = PartCutter.objectionTo(entry.loc(), scope);
            if (objection.isPresent()) {
                leftOut.accept(entry.loc() + ": " + objection.get());
            } else {
                sorter.add(entry);
            }
        } catch (IOException e) {
            failure = e;
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Adds the page that a row of the application's data stands for. A bad row costs only its own page: if
     * {@code toEntry} meets a malformed address, a wrong date or a null, and so throws
     * {@link IllegalArgumentException}, {@link DateTimeException} or {@link NullPointerException}, the row is left out
     * and logged. Anything else that it throws is passed on.
     *
     * @param <T> the type of the row
     * @param row the row
     * @param toEntry makes its entry
     */
    public <T> void add(T row, Function<? super T, Entry> toEntry) {
        Entry entry;
        try {
            entry = Objects.requireNonNull(toEntry.apply(row), "the row gave no entry");
        } catch (IllegalArgumentException | DateTimeException | NullPointerException badValue) {
            checkOpen();
            leftOut.accept(badValue.toString());
            return;
        }
        add(entry);
    }

    /**
     * Adds a page for each row, as {@link #add(Object, Function)} does, and closes the stream whatever happens.
     *
     * @param <T> the type of the rows
     * @param rows the rows, which are read one by one and not kept
     * @param toEntry makes a row's entry
     */
    public <T> void addAll(Stream<T> rows, Function<? super T, Entry> toEntry) {
        try (rows) {
            rows.forEach(row -> add(row, toEntry));
        }
    }

    /**
     * Adds a page for each row, as {@link #add(Object, Function)} does.
     *
     * @param <T> the type of the rows
     * @param rows the rows
     * @param toEntry makes a row's entry
     */
    public <T> void addAll(Iterable<T> rows, Function<? super T, Entry> toEntry) {
        rows.forEach(row -> add(row, toEntry));
    }

    /** Runs the supplier, and fails if any entry was lost, even if the supplier swallowed that failure. */
    void takeFrom(EntrySupplier supplier) throws Exception {
        try {
            supplier.supply(this);
        } finally {
            synchronized (this) {
                ended = true;
            }
        }
        if (generation.isInterrupted()) {
            throw new InterruptedException();
        }
        if (failure != null) {
            throw failure;
        }
    }

    private synchronized void checkOpen() {
        if (ended) {
            throw new IllegalStateException("entries must be added before the supplier returns");
        }
        if (generation.isInterrupted()) {
            failure = new InterruptedIOException("the generation has been stopped");
            throw new UncheckedIOException(failure);
        }
    }
}
