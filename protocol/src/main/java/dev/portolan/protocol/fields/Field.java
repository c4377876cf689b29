package dev.portolan.protocol.fields;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A column of a list of pages. */
public enum Field {
    URL(
            "url",
            "loc",
            "address",
            "link",
            "permalink",
            "href",
            "uri",
            "pageurl",
            "fullurl",
            "canonicalurl",
            "urls",
            "links",
            "location",
            "path"),
    LASTMOD(
            "lastmod",
            "lastmodified",
            "updatedat",
            "modifiedat",
            "modified",
            "updated",
            "lastupdated",
            "datemodified",
            "modifieddate",
            "lastmodifieddate",
            "lastmoddate",
            "lastupdate",
            "lastchange",
            "lastchanged",
            "changed",
            "updatedon"),
    CHANGEFREQ("changefreq", "changefrequency", "frequency"),
    PRIORITY("priority"),
    TITLE("title", "pagetitle", "title1"),
    IMAGES("images"),
    VIDEOS("videos"),
    NEWS("news"),
    ALTERNATES("alternates");

    /** All fields, in the order of the columns of a table without a header. */
    public static final List<Field> ALL = List.of(values());

    /** The surest first, with spaces between them. */
    private final String headers;

    Field(String... headers) {
        this.headers = " " + String.join(" ", headers) + " ";
    }

    /** Returns what is left of a header without its case, its punctuation and any remark in brackets. */
    public static String simplify(String header) {
        StringBuilder simple = new StringBuilder();
        String name = header.indexOf('(') > 0 ? header.substring(0, header.indexOf('(')) : header;
        name.toLowerCase(Locale.ROOT)
                .codePoints()
                .filter(Character::isLetterOrDigit)
                .forEach(simple::appendCodePoint);
        return simple.toString();
    }

    /** Returns the field that a header names. */
    public static Optional<Field> ofHeader(String header) {
        return ALL.stream().filter(field -> field.among(List.of(header)) == 0).findFirst();
    }

    /** Returns the index of the header that names this field most surely, or -1. */
    public int among(List<String> row) {
        int best = -1;
        int bestRank = Integer.MAX_VALUE;
        for (int i = 0; i < row.size(); i++) {
            int rank = row.get(i).contains("/") ? -1 : headers.indexOf(" " + simplify(row.get(i)) + " ");
            if (rank >= 0 && rank < bestRank) {
                best = i;
                bestRank = rank;
            }
        }
        return best;
    }

    /** Returns its usual header. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
