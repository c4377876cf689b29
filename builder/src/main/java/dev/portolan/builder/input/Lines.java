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
    /** What was last read, as a String, whose searches are far quicker than a loop. */
    private String chunk = "";

    private int at;
    private int feed;
    private int carriageReturn;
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
        while (at < chunk.length() || fill()) {
            if (afterReturn) {
                afterReturn = false;
                at += chunk.charAt(at) == '\n' ? 1 : 0;
                continue;
            }
            feed = feed < at ? find('\n') : feed;
            carriageReturn = carriageReturn < at ? find('\r') : carriageReturn;
            int start = at;
            int stop = Math.min(feed, carriageReturn);
            boolean whole = stop < chunk.length();
            at = stop + 1;
            afterReturn = carriageReturn < feed;
            if (whole && begun == null) {
                number++;
                return chunk.substring(start, stop);
            }
            begun = begun == null ? new StringBuilder() : begun;
            begun.append(chunk, start, Math.min(stop, start + MAX_CHARS - begun.length()));
            if (whole) {
                break;
            }
        }
        number += begun == null ? 0 : 1;
        return begun == null ? null : begun.toString();
    }

    private int find(char end) {
        int found = chunk.indexOf(end, at);
        return found < 0 ? chunk.length() : found;
    }

    private boolean fill() throws IOException {
        chunk = new String(buffer, 0, Math.max(0, in.read(buffer)));
        at = 0;
        feed = -1;
        carriageReturn = -1;
        return !chunk.isEmpty();
    }
}
