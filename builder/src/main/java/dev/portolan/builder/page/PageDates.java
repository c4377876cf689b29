package dev.portolan.builder.page;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.protocol.entry.W3cDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads dates as pages write them: ISO 8601 with its common slips, and the forms of RFC 822 and RFC 850. */
final class PageDates {
    private static final Pattern ISO = Pattern.compile(
            "(?i)(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d(?::\\d\\d)?)(?:[.,]\\d+)? ?(?:(Z|UTC|GMT)|([+-]\\d\\d):?(\\d\\d)?)?(?: UTC)?)?");
    private static final Pattern MAIL =
            Pattern.compile("(?i)(?:[a-z]+,? +)?(\\d\\d?)[ -]([a-z]{3})[a-z]*[ -](\\d{4}|\\d\\d)\\b.*");
    private static final List<String> MONTHS =
            List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");

    private PageDates() {}

    /** A time without a zone gives its day, as no moment can be told from it. */
    static Optional<W3cDate> parse(String text) {
        Matcher iso = ISO.matcher(text.strip());
        if (iso.matches()) {
            String zone = iso.group(3) != null
                    ? "Z"
                    : iso.group(4) == null ? null : iso.group(4) + ":" + requireNonNullElse(iso.group(5), "00");
            return W3cDate.tryParse(zone == null ? iso.group(1) : iso.group(1) + "T" + iso.group(2) + zone);
        }
        Matcher mail = MAIL.matcher(text.strip());
        if (!mail.matches()) {
            return Optional.empty();
        }
        int month = MONTHS.indexOf(mail.group(2).toLowerCase(Locale.ROOT)) + 1;
        int year = Integer.parseInt(mail.group(3));
        return W3cDate.tryParse(String.format(
                Locale.ROOT,
                "%04d-%02d-%02d",
                year < 100 ? year + 2000 : year,
                month,
                Integer.parseInt(mail.group(1))));
    }
}
