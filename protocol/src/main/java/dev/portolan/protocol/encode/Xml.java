package dev.portolan.protocol.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.url.Url;
import org.jspecify.annotations.Nullable;

/** Writes XML as UTF-8 bytes. Splitting needs exact byte counts, which no StAX writer gives. */
final class Xml {
    static final String PROLOG = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- " + FileNames.MARKER + " -->\n";

    private final ByteWriter out;
    private boolean droppedCharacters;

    Xml(ByteWriter out) {
        this.out = out;
    }

    /** Writes markup, or a value that cannot need escaping. */
    Xml raw(String markup) {
        out.putRaw(markup.getBytes(UTF_8));
        return this;
    }

    Xml raw(byte[] markup) {
        out.putRaw(markup);
        return this;
    }

    /** A normal form holds no other character that XML reserves. */
    Xml url(Url url) {
        String text = url.toString();
        boolean plain = text.indexOf('&') < 0 && text.indexOf('\'') < 0;
        out.putAscii(plain ? text : text.replace("&", "&amp;").replace("'", "&apos;"));
        return this;
    }

    Xml date(W3cDate date) {
        out.putAscii(date.toString());
        return this;
    }

    /** Writes any text, less the characters that XML 1.0 cannot hold in any spelling. */
    Xml text(String text) {
        StringBuilder escaped = new StringBuilder(text.length() + 16);
        text.codePoints().forEach(c -> {
            switch (c) {
                case '&' -> escaped.append("&amp;");
                case '<' -> escaped.append("&lt;");
                case '>' -> escaped.append("&gt;");
                case '"' -> escaped.append("&quot;");
                case '\'' -> escaped.append("&apos;");
                case '\r' -> escaped.append("&#13;");
                default -> {
                    if (isLegal(c)) {
                        escaped.appendCodePoint(c);
                    } else {
                        droppedCharacters = true;
                    }
                }
            }
        });
        return raw(escaped.toString());
    }

    /** Writes an element around the value's text, or nothing for null. */
    Xml element(String name, @Nullable Object value) {
        return value == null
                ? this
                : raw("<" + name + ">").text(value.toString()).raw("</" + name + ">");
    }

    /** Tells whether characters were dropped since the last call. */
    boolean takeDroppedCharacters() {
        boolean dropped = droppedCharacters;
        droppedCharacters = false;
        return dropped;
    }

    static boolean isLegal(int c) {
        return c == '\t'
                || c == '\n'
                || c == '\r'
                || (c >= 0x20 && c < 0xD800)
                || (c >= 0xE000 && c < 0xFFFE)
                || c > 0xFFFF;
    }
}
