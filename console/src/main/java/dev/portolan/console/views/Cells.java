package dev.portolan.console.views;

import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.url.percent.PercentEncoding;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A value as text that keeps its type, in its first letter. */
final class Cells {
    private Cells() {}

    static String encode(@Nullable Object value) {
        if (value == null) {
            return "n";
        }
        char type = value instanceof Url
                ? 'u'
                : value instanceof Integer
                        ? 'i'
                        : value instanceof Long
                                ? 'l'
                                : value instanceof Number ? 'd' : value instanceof Instant ? 't' : 's';
        return type + value.toString();
    }

    static @Nullable Object decode(String cell) {
        String text = cell.substring(1);
        return switch (cell.charAt(0)) {
            case 'n' -> null;
            case 'u' -> Url.ofNormalForm(text);
            case 'i' -> Integer.valueOf(text);
            case 'l' -> Long.valueOf(text);
            case 'd' -> Double.valueOf(text);
            case 't' -> Instant.parse(text);
            default -> text;
        };
    }

    /** Returns text as searches compare it: readable, in lower case, and on one line. */
    static String searchable(String text) {
        return PercentEncoding.decode(text).toLowerCase(Locale.ROOT).replace('\n', ' ');
    }
}
