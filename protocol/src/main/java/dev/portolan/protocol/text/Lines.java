package dev.portolan.protocol.text;

import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** The lines of a text, ended by LF, CRLF or CR. Unlike BufferedReader, it holds only so much of an endless one. */
public final class Lines {
    /** A longer line is cut to this length, and the rest of it is passed over. */
    private static final int MAX_CHARS = 4_000_000;

    private final Reader in;
    private final char[] buffer = new char[32 * 1024];
    /** What was last read, as a String, whose searches are far quicker than a loop. */
    private String chunk = "";

    private int at;
    private int feed;
    private int carriageReturn;
    private boolean afterReturn;
    private boolean cut;
    private boolean ended;
    private long number;

    public Lines(Reader in) {
        this.in = in;
    }

    /** Returns the number of the line last returned, from 1. */
    public long number() {
        return number;
    }

    /** Tells whether the line last returned had a line end, and so is whole even if the text broke off. */
    public boolean hadEnd() {
        return ended;
    }

    /** Returns the next line, or null at the end. */
    public @Nullable String next() throws IOException {
        while (cut) {
            read();
        }
        String line = read();
        number += line == null ? 0 : 1;
        return line;
    }

    private @Nullable String read() throws IOException {
        cut = false;
        ended = false;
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
            ended = stop < chunk.length();
            at = stop + 1;
            afterReturn = carriageReturn < feed;
            if (ended && begun == null) {
                return chunk.substring(start, stop);
            }
            begun = begun == null ? new StringBuilder() : begun;
            begun.append(chunk, start, Math.min(stop, start + MAX_CHARS - begun.length()));
            cut = !ended && begun.length() == MAX_CHARS;
            if (ended || cut) {
                break;
            }
        }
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
