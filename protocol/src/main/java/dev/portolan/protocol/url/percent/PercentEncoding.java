package dev.portolan.protocol.url.percent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HexFormat;

/** Percent-encoding of paths and queries. Escapes are never decoded to text and back, as they need not be UTF-8. */
public final class PercentEncoding {
    private static final String UNRESERVED = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~";
    private static final boolean[] NEVER_ESCAPED = table(UNRESERVED);
    private static final boolean[] ALLOWED = table(UNRESERVED + "!$&'()*+,;=:@/?");
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private PercentEncoding() {}

    /** Encodes what RFC 3986 does not allow, upper-cases escapes, and decodes those of unreserved characters. */
    public static String normalize(String text) {
        StringBuilder out = new StringBuilder(text.length() + 8);
        append(text, 0, text.length(), out);
        return out.toString();
    }

    /** Tells whether the text holds only escapes and what RFC 3986 allows in a path or query. */
    public static boolean isEncoded(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '%' ? escapedByte(text, i, text.length()) < 0 : !isIn(ALLOWED, c)) {
                return false;
            }
        }
        return true;
    }

    /** Decodes escapes as UTF-8, for people to read. A plus sign stays, and so does a percent sign that is no escape. */
    public static String decode(String text) {
        return text.indexOf('%') < 0 ? text : URLDecoder.decode(normalize(text).replace("+", "%2B"), UTF_8);
    }

    public static void append(String text, int from, int to, StringBuilder out) {
        int at = from;
        while (at < to) {
            int run = at;
            while (run < to && isIn(ALLOWED, text.charAt(run))) {
                run++;
            }
            out.append(text, at, run);
            at = run < to ? appendSpecial(text, run, to, out) : to;
        }
    }

    private static int appendSpecial(String text, int at, int to, StringBuilder out) {
        int escaped = text.charAt(at) == '%' ? escapedByte(text, at, to) : -1;
        if (escaped >= 0) {
            if (isIn(NEVER_ESCAPED, escaped)) {
                out.append((char) escaped);
            } else {
                out.append('%').append(HEX.toHighHexDigit(escaped)).append(HEX.toLowHexDigit(escaped));
            }
            return at + 3;
        }
        int codePoint = text.codePointAt(at);
        boolean loneSurrogate = Character.getType(codePoint) == Character.SURROGATE;
        // Letters outside ASCII come in runs, which are quicker encoded whole.
        int end = at + Character.charCount(codePoint);
        while (!loneSurrogate && end < to && text.charAt(end) > 127 && !Character.isSurrogate(text.charAt(end))) {
            end++;
        }
        byte[] bytes = (loneSurrogate ? "\uFFFD" : text.substring(at, end)).getBytes(UTF_8);
        byte[] escapes = new byte[3 * bytes.length];
        for (int i = 0; i < bytes.length; i++) {
            escapes[3 * i] = '%';
            escapes[3 * i + 1] = (byte) HEX.toHighHexDigit(bytes[i]);
            escapes[3 * i + 2] = (byte) HEX.toLowHexDigit(bytes[i]);
        }
        out.append(new String(escapes, ISO_8859_1));
        return end;
    }

    /** Tells whether {@link #append} would leave the character {@code c}, which stands at {@code at}, as it is. */
    public static boolean isNormalAt(String text, int at, char c) {
        if (isIn(ALLOWED, c)) {
            return true;
        }
        int escaped = c == '%' ? escapedByte(text, at, text.length()) : -1;
        return escaped >= 0 && !isIn(NEVER_ESCAPED, escaped) && text.charAt(at + 1) < 'a' && text.charAt(at + 2) < 'a';
    }

    private static int escapedByte(String text, int percent, int to) {
        boolean escape = percent + 2 < to
                && HexFormat.isHexDigit(text.charAt(percent + 1))
                && HexFormat.isHexDigit(text.charAt(percent + 2));
        return escape ? HexFormat.fromHexDigits(text, percent + 1, percent + 3) : -1;
    }

    private static boolean isIn(boolean[] table, int c) {
        return c < table.length && table[c];
    }

    private static boolean[] table(String members) {
        boolean[] table = new boolean[128];
        members.chars().forEach(c -> table[c] = true);
        return table;
    }
}
