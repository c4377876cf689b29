package dev.portolan.report.model;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** A sequence of known length whose items are made as they are read, so that millions of them cost no memory. */
public final class Rows<T> {
    private final long size;
    private final LongFunction<Stream<T>> from;

    /** {@code from} gives the items from a position on. */
    public Rows(long size, LongFunction<Stream<T>> from) {
        this.size = size;
        this.from = from;
    }

    public static <T> Rows<T> of(List<T> items) {
        return new Rows<>(items.size(), first -> items.stream().skip(first));
    }

    public static Rows<Integer> of(int[] numbers) {
        return new Rows<>(
                numbers.length,
                first -> Arrays.stream(numbers, (int) first, numbers.length).boxed());
    }

    public long size() {
        return size;
    }

    /** Reads from a position on, which counts from 0. */
    public Stream<T> from(long first) {
        return first >= size ? Stream.empty() : from.apply(first);
    }

    public Stream<T> all() {
        return from(0);
    }

    /** Returns rows that still tell the whole size, but give only these. */
    public Rows<T> window(long first, int count) {
        return new Rows<>(size, start -> from(first + start).limit(count));
    }

    public <R> Rows<R> map(Function<T, R> mapper) {
        return new Rows<>(size, first -> from(first).map(mapper));
    }
}
