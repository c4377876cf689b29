package dev.portolan.protocol.url;

import dev.portolan.protocol.url.percent.PercentEncoding;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads an address by the WHATWG URL standard, as browsers do, and writes it by RFC 3986, as the schemas demand. */
final class UrlNormalizer {
    /** No text past this can shrink to a legal length by any honest means. */
    private static final int MAX_INPUT = 16 * 1024;

    private UrlNormalizer() {}

    static String normalize(String given, @Nullable Url base) {
        if (isPlainlyNormal(given)) {
            return given;
        }
        if (given.length() > MAX_INPUT) {
            throw tooLong(given);
        }
        String text = clean(given);
        int mark = text.indexOf('?');
        int pathEnd = mark < 0 ? text.length() : mark;
        StringBuilder out = new StringBuilder(text.length() + 64);
        int pathFrom = appendOrigin(given, text, pathEnd, base, out);
        if (pathFrom == pathEnd && base != null && out.length() == 0) {
            out.append(mark < 0 ? base : base.withoutQuery());
        } else {
            appendPath(text, pathFrom, pathEnd, base, out);
        }
        if (pathEnd + 1 < text.length()) {
            PercentEncoding.append(text, pathEnd + 1, text.length(), out.append('?'));
        }
        if (out.length() > Url.MAX_LENGTH) {
            throw tooLong(given);
        }
        return out.toString();
    }

    /** Recognises most addresses that need no change, in one pass and without copying. False proves nothing. */
    private static boolean isPlainlyNormal(String text) {
        int length = text.length();
        int hostStart = text.startsWith("https://") ? 8 : text.startsWith("http://") ? 7 : -1;
        int pathStart = hostStart < 0 ? -1 : text.indexOf('/', hostStart);
        if (pathStart < 0 || length > Url.MAX_LENGTH || !Hosts.isPlainName(text, hostStart, pathStart)) {
            return false;
        }
        char previous = '/';
        for (int i = pathStart + 1; i < length; i++) {
            char c = text.charAt(i);
            if ((c == '.' && previous == '/') || !PercentEncoding.isNormalAt(text, i, c)) {
                return false;
            }
            previous = c;
        }
        return previous != '?';
    }

    /** Drops what browsers ignore: outer spaces, tabs and line ends anywhere, and the fragment. */
    private static String clean(String given) {
        String text = given.trim();
        int fragment = text.indexOf('#');
        if (fragment >= 0) {
            text = text.substring(0, fragment);
        }
        return text.replace("\t", "").replace("\n", "").replace("\r", "");
    }

    /** Appends the origin if the text has its own, and returns where its path starts. */
    private static int appendOrigin(String given, String text, int pathEnd, @Nullable Url base, StringBuilder out) {
        int colon = schemeEnd(text);
        String scheme;
        if (colon > 0) {
            scheme = text.substring(0, colon).toLowerCase(Locale.ROOT);
            if (!scheme.equals("http") && !scheme.equals("https")) {
                throw new InvalidUrlException(given, "is not an http or https address");
            }
        } else if (base == null) {
            throw new InvalidUrlException(given, "is not an absolute address; start it with https:// or http://");
        } else {
            scheme = base.scheme();
        }
        int at = colon + 1;
        boolean hasAuthority = at + 1 < pathEnd && isSlash(text.charAt(at)) && isSlash(text.charAt(at + 1));
        if (!hasAuthority && base != null && base.scheme().equals(scheme)) {
            return at;
        }
        while (at < pathEnd && isSlash(text.charAt(at))) {
            at++;
        }
        int end = nextSlash(text, at, pathEnd);
        String authority = text.substring(Math.max(at, text.lastIndexOf('@', end - 1) + 1), end);
        out.append(scheme).append("://").append(Hosts.normalize(given, authority, scheme.equals("http") ? 80 : 443));
        return end;
    }

    private static int schemeEnd(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == ':') {
                return i == 0 ? -1 : i;
            }
            boolean letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
            if (!letter && (i == 0 || !((c >= '0' && c <= '9') || c == '+' || c == '-' || c == '.'))) {
                return -1;
            }
        }
        return -1;
    }

    private static void appendPath(String text, int from, int to, @Nullable Url base, StringBuilder out) {
        boolean fromRoot = from < to && isSlash(text.charAt(from));
        if (out.length() == 0 && base != null) {
            out.append(fromRoot ? base.root() : base.folder());
        } else {
            out.append('/');
        }
        int root = out.indexOf("/", "https://".length());
        int at = fromRoot ? from + 1 : from;
        while (at < to) {
            int end = nextSlash(text, at, to);
            int start = out.length();
            // Encoding comes first, as it turns %2e into the dot that it stands for.
            PercentEncoding.append(text, at, end, out);
            int length = out.length() - start;
            if (length == 1 && out.charAt(start) == '.') {
                out.setLength(start);
            } else if (length == 2 && out.charAt(start) == '.' && out.charAt(start + 1) == '.') {
                out.setLength(start - 1 == root ? start : out.lastIndexOf("/", start - 2) + 1);
            } else if (end < to) {
                out.append('/');
            }
            at = end + 1;
        }
    }

    private static int nextSlash(String text, int from, int to) {
        int at = from;
        while (at < to && !isSlash(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private static boolean isSlash(char c) {
        return c == '/' || c == '\\';
    }

    private static InvalidUrlException tooLong(String given) {
        return new InvalidUrlException(given, "is too long; a sitemap takes 2,047 characters once encoded");
    }
}
