package dev.portolan.builder.source.table;

import dev.portolan.builder.failure.Failure;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Rows, one after the other. Whatever cannot be read is a {@link Failure} that names its place. */
public interface Rows extends Closeable {
    /** Returns the next row that is not empty, or null at the end. */
    @Nullable
    Row next() throws IOException;

    @Override
    default void close() throws IOException {}
}
