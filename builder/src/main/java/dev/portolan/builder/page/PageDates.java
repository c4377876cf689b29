package dev.portolan.builder.page;

import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.fields.DateSpellings;
import java.time.Instant;
import java.util.Optional;

/** Reads the dates in a page's tags and headers. */
public final class PageDates {
    /** No web page is older. An earlier date is a placeholder, or comes from a build that aims at equal bytes. */
    public static final Instant EARLIEST_PAGE = Instant.parse("1991-01-01T00:00:00Z");

    private static final DateSpellings SPELLINGS = new DateSpellings(null, null);

    private PageDates() {}

    /** Reads when a page was published or changed. */
    static Optional<W3cDate> parsePast(String text) {
        return parse(text).filter(date -> !date.toInstant().isBefore(EARLIEST_PAGE));
    }

    /** Takes only what can be one day alone. A time without a zone gives its day, as no moment can be told from it. */
    static Optional<W3cDate> parse(String text) {
        String date = text.strip();
        // Anything shorter is a year, a month, or a number that is no date.
        return date.length() >= "1 May 26".length() && SPELLINGS.read(date) instanceof DateSpellings.Certain certain
                ? Optional.of(certain.date())
                : Optional.empty();
    }
}
