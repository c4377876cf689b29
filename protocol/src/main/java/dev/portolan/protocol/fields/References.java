package dev.portolan.protocol.fields;

import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.url.Url;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Tells addresses from the other things that stand in a column of them. Almost any text is a relative URL to a browser. */
public final class References {
    /** What exports write for no value. */
    private static final Set<String> NOTHING = Set.of(
            "null", "\\n", "n/a", "#n/a", "na", "none", "nil", "nan", "undefined", "-", "--", "\u2013", "\u2014");

    private static final Set<String> TOTALS = Set.of("total", "totals", "sum", "subtotal", "total:");

    private References() {}

    /** Tells whether a cell can hardly be anything but an address. */
    public static boolean isPlain(String cell) {
        return cell.startsWith("https://")
                || cell.startsWith("/")
                || cell.regionMatches(true, 0, "http://", 0, 7)
                || cell.regionMatches(true, 0, "https://", 0, 8);
    }

    /** Tells the name of this site, of a part of it, or plainly of another, from that of a file or folder. */
    private static boolean isHost(String name, Url base) {
        String site = base.host().startsWith("www.") ? base.host().substring("www.".length()) : base.host();
        return name.indexOf('.') > 0
                && name.indexOf('@') < 0
                && name.indexOf(':') < 0
                && name.indexOf('?') < 0
                && Stream.of("." + site, ".com", ".org", ".net").anyMatch(("." + name)::endsWith);
    }

    /** Tells whether a cell is empty or says so. */
    static boolean isNothing(String cell) {
        return cell.isEmpty() || (cell.length() <= 9 && NOTHING.contains(cell.toLowerCase(Locale.ROOT)));
    }

    /**
     * Returns the address in a cell.
     *
     * @throws IllegalArgumentException quoting the cell, and saying why it is none
     */
    static Url resolve(String cell, Url base) {
        if (cell.indexOf('\n') >= 0
                || cell.indexOf('\t') >= 0
                || (cell.indexOf(' ') >= 0 && (cell.contains(" http://") || cell.contains(" https://")))) {
            throw new IllegalArgumentException(
                    Finding.quote(cell) + " is more than one address; give each a row of its own");
        }
        if (isPlain(cell)) {
            return base.resolve(cell);
        }
        if (cell.isEmpty()) {
            throw new IllegalArgumentException("the URL is missing");
        }
        String first = cell.split("/", 2)[0].toLowerCase(Locale.ROOT);
        if (base.origin().endsWith("//" + first) || first.startsWith("www.") || isHost(first, base)) {
            return base.resolve("//" + cell);
        }
        boolean words = first.contains(" ") && !cell.matches(".*\\.(html?|php|aspx?|pdf)");
        if (words
                || isNothing(cell)
                || TOTALS.contains(cell.toLowerCase(Locale.ROOT))
                || (!Character.isLetterOrDigit(cell.codePointAt(0)) && ".?_~%@".indexOf(cell.charAt(0)) < 0)
                || first.matches("https?:?")) {
            throw new IllegalArgumentException(Finding.quote(cell) + " is no address; start it with https:// or /");
        }
        return base.resolve(cell);
    }
}
