package dev.portolan.builder.source.list;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a file as bare cells, before it is known what they mean. */
interface Records {
    /** A row and its line, from 1. */
    record Cells(long line, List<String> values) {}

    /** Returns the next row, or null at the end. */
    @Nullable
    Cells next() throws IOException;
}
