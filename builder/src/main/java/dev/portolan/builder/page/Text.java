package dev.portolan.builder.page;

import java.util.Arrays;

/** Collects text as a reader sees it: white space folded, one block a line. */
final class Text {
    private char[] chars;
    private int length;

    Text(int capacity) {
        chars = new char[capacity];
    }

    /** Returns the text on one line, with its white space folded. */
    static String fold(String raw) {
        Text text = new Text(raw.length());
        text.append(raw);
        return text.toString();
    }

    void append(String raw) {
        append(raw.toCharArray(), raw.length());
    }

    void append(char[] raw, int count) {
        reserve(count);
        char[] target = chars;
        int to = length;
        boolean afterSpace = to == 0 || target[to - 1] <= ' ';
        for (int i = 0; i < count; i++) {
            char c = raw[i];
            boolean space = c <= ' ' || c == '\u00A0';
            if (!space || !afterSpace) {
                target[to++] = space ? ' ' : c;
            }
            afterSpace = space;
        }
        length = to;
    }

    void endBlock() {
        if (length > 0 && chars[length - 1] != '\n') {
            length -= chars[length - 1] == ' ' ? 1 : 0;
            reserve(1);
            chars[length++] = '\n';
        }
    }

    void clear() {
        length = 0;
    }

    int length() {
        return length;
    }

    /** Returns the live array, of which the first {@link #length} characters count. */
    char[] chars() {
        return chars;
    }

    /** Returns at most the first {@code most} characters. */
    String start(int most) {
        int end = Math.min(length, most);
        while (end > 0 && (chars[end - 1] <= ' ' || Character.isHighSurrogate(chars[end - 1]))) {
            end--;
        }
        return new String(chars, 0, end);
    }

    private void reserve(int more) {
        if (length + more > chars.length) {
            chars = Arrays.copyOf(chars, Math.max(length + more, chars.length * 2));
        }
    }

    @Override
    public String toString() {
        return start(length);
    }
}
