package dev.portolan.report.render;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Builds markup. Text and attribute values are always escaped; names of tags and attributes are the caller's constants. */
public final class Html {
    private final StringBuilder out = new StringBuilder();
    private final Deque<String> open = new ArrayDeque<>();

    /** Opens an element. Attributes come as names and values in turn; one with a null value is left out. */
    public Html open(String tag, @Nullable Object... attributes) {
        open.push(tag);
        return empty(tag, attributes);
    }

    /** Adds an element that HTML gives no end tag, such as {@code input}. */
    public Html empty(String tag, @Nullable Object... attributes) {
        out.append('<').append(tag);
        for (int i = 0; i < attributes.length; i += 2) {
            Object value = attributes[i + 1];
            if (value != null) {
                out.append(' ').append(attributes[i]).append("=\"");
                text(value.toString());
                out.append('"');
            }
        }
        out.append('>');
        return this;
    }

    /** Closes the element that was opened last. */
    public Html close() {
        out.append("</").append(open.pop()).append('>');
        return this;
    }

    /** Adds an element that holds just this text. */
    public Html element(String tag, String text, @Nullable Object... attributes) {
        return open(tag, attributes).text(text).close();
    }

    /** Adds text. Control characters, and those that would turn the text around them, become U+FFFD. */
    public Html text(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '&' -> out.append("&amp;");
                case '"' -> out.append("&quot;");
                default ->
                    out.append(
                            (c < ' ' && c != '\n' && c != '\t')
                                            || (c >= 0x202A && c <= 0x202E)
                                            || (c >= 0x2066 && c <= 0x2069)
                                    ? '\uFFFD'
                                    : c);
            }
        }
        return this;
    }

    /** Adds markup that was built apart. */
    public Html add(Html part) {
        out.append(part.out);
        return this;
    }

    /** Adds the program's own stylesheet, script or doctype as it is. */
    Html trusted(String constant) {
        out.append(constant);
        return this;
    }

    /** Returns no less than its size in UTF-8. */
    int mostBytes() {
        int bytes = out.length();
        for (int i = 0; i < out.length(); i++) {
            bytes += out.charAt(i) < 128 ? 0 : 2;
        }
        return bytes;
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
