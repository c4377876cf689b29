package dev.portolan.protocol.read.scan;

import java.io.IOException;
import java.io.Reader;

/** A sliding view of a file's text, which knows the line and column of its position. */
final class Window {
    /** How much text stands ahead of the position after {@link #fill}, unless the file ends sooner. */
    static final int AHEAD = 8 * 1024;

    final char[] chars = new char[4 * AHEAD];
    /** The first character that nobody has dealt with. */
    int position;

    int filled;
    boolean ended;
    int line = 1;
    /** Where the current line starts, in characters of the file. */
    long lineStart;

    private final Reader in;
    private long base;

    Window(Reader in) {
        this.in = in;
    }

    /** Reads on if little is left. That moves the text, keeping one character before the position to look back at. */
    void fill() throws IOException {
        if (ended || filled - position >= AHEAD) {
            return;
        }
        int drop = Math.max(0, position - 1);
        System.arraycopy(chars, drop, chars, 0, filled - drop);
        base += drop;
        filled -= drop;
        position -= drop;
        while (!ended && filled - position < AHEAD) {
            int read = in.read(chars, filled, chars.length - filled);
            ended = read < 0;
            filled += Math.max(read, 0);
        }
    }

    /** Returns how many characters of the file come before this index. */
    long offset(int at) {
        return base + at;
    }

    /** Returns the column of an index on the current line. */
    int column(int at) {
        return (int) (base + at - lineStart) + 1;
    }

    /** Counts the CR or LF at this index. */
    void lineEnd(int at) {
        line += chars[at] == '\n' && at > 0 && chars[at - 1] == '\r' ? 0 : 1;
        lineStart = base + at + 1;
    }

    boolean startsWith(String expected, int at) {
        if (at + expected.length() > filled) {
            return false;
        }
        for (int i = 0; i < expected.length(); i++) {
            if (chars[at + i] != expected.charAt(i)) {
                return false;
            }
        }
        return true;
    }
}
