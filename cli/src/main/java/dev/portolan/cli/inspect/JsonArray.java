package dev.portolan.cli.inspect;

import dev.portolan.builder.rows.JsonValues;
import java.io.IOException;
import java.io.Writer;

/** Streams a JSON array of any length, an item a line. */
final class JsonArray {
    private final Writer out;
    private boolean empty = true;

    /** Writes what stands before the array, and opens it. */
    JsonArray(String before, Writer out) throws IOException {
        this.out = out;
        out.append(before).append('[');
    }

    void add(Object item) throws IOException {
        out.append(empty ? "\n" : ",\n").append(JsonValues.toText(item));
        empty = false;
    }

    void end() throws IOException {
        out.append(empty ? "]" : "\n]");
    }
}
