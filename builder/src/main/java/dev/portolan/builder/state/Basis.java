package dev.portolan.builder.state;

import java.util.List;
import java.util.Locale;

/** Where a date, a frequency or a priority came from. The order is stored, so new values go last. */
public enum Basis {
    NONE("nothing believable is known"),
    DECLARED("a source declares it"),
    PAGE("the page states it"),
    CHANGE("its content was seen to change then"),
    PREVIOUS_SITEMAP("the sitemap that was replaced gave it"),
    GIT("its last git commit"),
    LAST_MODIFIED("the server's Last-Modified header"),
    FILE_TIME("the file's time"),
    HISTORY("learned from how often it has changed"),
    LINKS("its PageRank over the links in the site's main content"),
    VISITS("how often it is visited");

    public static final List<Basis> ALL = List.of(values());

    private final String meaning;

    Basis(String meaning) {
        this.meaning = meaning;
    }

    /** Returns the stable name that scripts can match. */
    public String code() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String meaning() {
        return meaning;
    }
}
