package dev.portolan.protocol.finding;

import java.util.Locale;

/**
 * One fault in a sitemap.
 *
 * @param code its kind
 * @param place where it is
 * @param message what is wrong and how to mend it
 * @param damage what it costs a tolerant reader
 */
public record Finding(Code code, Place place, String message, Damage damage) {
    private static final int QUOTED_CHARS = 120;

    /** Makes a finding that costs a reader nothing. */
    public Finding(Code code, Place place, String message) {
        this(code, place, message, Damage.NONE);
    }

    /** Returns how much it matters, which its code decides. */
    public Severity severity() {
        return code.severity();
    }

    /** Quotes a value from a file for a message: short, on one line, and without any password in it. */
    public static String quote(String value) {
        String safe = value.indexOf('@') < 0 ? value : value.replaceFirst("//[^/]{1,999}@", "//...@");
        boolean tooLong = safe.codePointCount(0, safe.length()) > QUOTED_CHARS;
        String cut = tooLong ? safe.substring(0, safe.offsetByCodePoints(0, QUOTED_CHARS)) + "..." : safe;
        return "'" + cut.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t") + "'";
    }

    /** Writes a count with thousands separators. */
    public static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** Returns {@code file:line:column: severity: message [code]}. */
    @Override
    public String toString() {
        return place + ": " + severity() + ": " + message + " [" + code + "]";
    }
}
