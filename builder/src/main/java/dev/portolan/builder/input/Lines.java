package dev.portolan.builder.input;

import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** The lines of a text, ended by LF, CRLF or CR. Unlike BufferedReader, it holds only so much of an endless one. */
public final class Lines {
    /** A longer line is cut to this length, and the rest of it is passed over. */
    public static final int MAX_CHARS = 4_000_000;

    private final Reader in;
    private final char[] buffer = new char[32 * 1024];
    private int at;
    private int end;
    private boolean afterReturn;
    private long number;

    public Lines(Reader in) {
        this.in = in;
    }

    /** Returns the number of the line last returned, from 1. */
    public long number() {
        return number;
    }

    /** Returns the next line, or null at the end. */
    public @Nullable String next() throws IOException {
        StringBuilder begun = null;
        while (at < end || fill()) {
            if (afterReturn) {
                afterReturn = false;
                at += buffer[at] == '\n' ? 1 : 0;
                continue;
            }
            int start = at;
            int stop = lineEnd(buffer, start, end);
            boolean whole = stop < end;
            at = whole ? stop + 1 : stop;
            afterReturn = whole && buffer[stop] == '\r';
            if (whole && begun == null) {
                number++;
                return new String(buffer, start, stop - start);
            }
            begun = begun == null ? new StringBuilder() : begun;
            begun.append(buffer, start, Math.min(stop - start, MAX_CHARS - begun.length()));
            if (whole) {
                break;
            }
        }
        number += begun == null ? 0 : 1;
        return begun == null ? null : begun.toString();
    }

    private static int lineEnd(char[] text, int from, int to) {
        for (int i = from; i < to; i++) {
            if (text[i] <= '\r' && (text[i] == '\n' || text[i] == '\r')) {
                return i;
            }
        }
        return to;
    }

    private boolean fill() throws IOException {
        at = 0;
        end = Math.max(0, in.read(buffer));
        return end > 0;
    }
}
