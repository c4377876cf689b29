package dev.portolan.spark;

import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import java.util.Iterator;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run of records, each a key and a value. Spark moves and stores these, as its cost for each object is several times
 * that of reading a row.
 */
final class Chunk {
    /** A chunk is handed on once it has this many bytes. */
    static final int BYTES = 64 << 10;

    private final byte[] bytes;
    private final ByteReader in;
    private String key = "";
    private int valueStart;

    /** Starts a walk over the records. */
    Chunk(byte[] bytes) {
        this.bytes = bytes;
        this.in = new ByteReader(bytes);
    }

    static void add(ByteWriter chunk, String key, ByteWriter value) {
        chunk.putString(key).putNumber(value.size()).putRaw(value.array(), 0, value.size());
    }

    /** Returns the results of a step, which is taken only when one is asked for, until it gives null. */
    static <T> Iterator<T> lazily(Callable<@Nullable T> step) {
        return Stream.<@Nullable T>generate(() -> {
                    try {
                        return step.call();
                    } catch (RuntimeException e) {
                        throw e;
                    } catch (Exception e) {
                        throw new IllegalStateException(e);
                    }
                })
                .takeWhile(Objects::nonNull)
                .iterator();
    }

    /** Moves to the next record; false at the end. */
    boolean next() {
        if (in.position() == bytes.length) {
            return false;
        }
        key = in.getString();
        int length = in.getCount();
        valueStart = in.position();
        in.skip(length);
        return true;
    }

    String key() {
        return key;
    }

    ByteReader value() {
        return new ByteReader(bytes, valueStart);
    }

    /** Makes the buffer hold the value, and returns it. */
    ByteWriter valueIn(ByteWriter buffer) {
        return buffer.clear().putRaw(bytes, valueStart, in.position() - valueStart);
    }
}
