package dev.portolan.protocol.read.scan;

import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A short cut past the XML parser for the entries that make up nearly all large sitemaps: the protocol's own fields, in
 * order, in plain ASCII, with no attribute or reference. It gives the nodes that the parser would, in half the time,
 * and leaves any other entry untouched for the parser.
 */
final class PlainEntries {
    static final String END = "</url>";

    private static final char[] URL_START = "<url>".toCharArray();
    private static final char[] URL_END = END.toCharArray();
    private static final Field[] FIELDS = {
        new Field("loc"), new Field("lastmod"), new Field("changefreq"), new Field("priority")
    };
    private static final boolean[] PLAIN = new boolean[128];

    static {
        for (char c = ' '; c <= '~'; c++) {
            PLAIN[c] = c != '<' && c != '>' && c != '&';
        }
    }

    private static final class Field {
        final String name;
        final char[] start;
        final char[] end;

        Field(String name) {
            this.name = name;
            start = ("<" + name + ">").toCharArray();
            end = ("</" + name + ">").toCharArray();
        }
    }

    private final Window window;
    private int at;

    PlainEntries(Window window) {
        this.window = window;
    }

    /** Takes the entry at the window's position; or returns null and leaves the position as it was. */
    @Nullable
    Node next() throws IOException {
        window.fill();
        int line = window.line;
        long lineStart = window.lineStart;
        at = window.position;
        Node url = entry();
        if (url == null) {
            window.line = line;
            window.lineStart = lineStart;
        } else {
            window.position = at;
        }
        return url;
    }

    private @Nullable Node entry() {
        skipSpace();
        Node url = new Node("url", window.line, window.column(at));
        if (!take(URL_START)) {
            return null;
        }
        for (Field field : FIELDS) {
            skipSpace();
            int column = window.column(at);
            if (take(field.start)) {
                url.add(new Node(field.name, window.line, column).append(text()));
                if (!take(field.end)) {
                    return null;
                }
            }
        }
        skipSpace();
        url.plain = true;
        return take(URL_END) ? url : null;
    }

    private String text() {
        char[] chars = window.chars;
        int start = at;
        int end = start;
        for (int filled = window.filled; end < filled; end++) {
            char c = chars[end];
            if (c >= PLAIN.length || !PLAIN[c]) {
                break;
            }
        }
        at = end;
        return new String(chars, start, end - start);
    }

    private boolean take(char[] tag) {
        int end = at + tag.length;
        boolean found = end <= window.filled && Arrays.equals(window.chars, at, end, tag, 0, tag.length);
        at = found ? end : at;
        return found;
    }

    private void skipSpace() {
        for (; at < window.filled; at++) {
            char c = window.chars[at];
            if (c == '\n' || c == '\r') {
                window.lineEnd(at);
            } else if (c != ' ' && c != '\t') {
                return;
            }
        }
    }
}
