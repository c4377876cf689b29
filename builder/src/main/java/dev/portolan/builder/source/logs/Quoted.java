package dev.portolan.builder.source.logs;

import java.util.ArrayList;
import java.util.List;

/** The quoted fields of Apache, nginx and load balancer logs. */
final class Quoted {
    private Quoted() {}

    /** Returns where the field that opens at this quote closes, or -1. */
    static int end(String line, int open) {
        for (int quote = line.indexOf('"', open + 1); quote >= 0; quote = line.indexOf('"', quote + 1)) {
            int backslashes = 0;
            while (line.charAt(quote - 1 - backslashes) == '\\') {
                backslashes++;
            }
            if (backslashes % 2 == 0) {
                return quote;
            }
        }
        return -1;
    }

    /** Turns a server's escapes in a request into the percent-encoding of the same bytes. */
    static String unescape(String request) {
        return request.indexOf('\\') < 0 ? request : unescapeBytes(request).replace("\\\"", "%22");
    }

    /** Does so for all but quotation marks. */
    static String unescapeBytes(String text) {
        return text.replace("\\\\", "%5C").replace("\\x", "%");
    }

    /** Splits at single spaces, taking a quoted field whole. */
    static List<String> split(String line) {
        List<String> fields = new ArrayList<>();
        int at = 0;
        while (at < line.length()) {
            int close = line.charAt(at) == '"' ? end(line, at) : -1;
            int space = line.indexOf(' ', Math.max(at, close));
            int stop = space < 0 ? line.length() : space;
            fields.add(close < 0 ? line.substring(at, stop) : line.substring(at + 1, close));
            at = stop + 1;
        }
        return fields;
    }
}
