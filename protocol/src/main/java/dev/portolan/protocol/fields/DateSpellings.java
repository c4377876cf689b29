package dev.portolan.protocol.fields;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.protocol.entry.W3cDate;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates as people, spreadsheets and databases write them. A time without a zone gives its day, unless a zone is
 * named here.
 *
 * @param order the order of a date's numbers, or null if unknown
 * @param zone the zone of times that name none, or null
 */
public record DateSpellings(
        @Nullable DateOrder order, @Nullable ZoneId zone) {
    /** What a text may mean. */
    public sealed interface Reading {}

    /** It is no date. */
    public record None() implements Reading {}

    /**
     * It can be only one date.
     *
     * @param shows the order of day and month that it proves for its column, if any
     */
    public record Certain(W3cDate date, @Nullable DateOrder shows) implements Reading {}

    /**
     * Day and month can be read either way.
     *
     * @param dotted whether it has dots, with which the day customarily comes first
     */
    public record Ambiguous(W3cDate dayFirst, W3cDate monthFirst, boolean dotted) implements Reading {}

    private static final Reading NONE = new None();
    private static final List<String> MONTHS = List.of(
            "january",
            "february",
            "march",
            "april",
            "may",
            "june",
            "july",
            "august",
            "september",
            "october",
            "november",
            "december");
    private static final LocalDate SPREADSHEET_EPOCH = LocalDate.of(1899, 12, 30);

    /** Kept apart, so that a list of W3C dates never compiles them. */
    private static final class Forms {
        static final Pattern TIME = Pattern.compile(
                "(?i)(?:T|,? (?:at )?)(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,]\\d+)?)? ?(?:([ap])\\.?m\\.?)? ?(z|utc|gmt|[a-z]{3,4})? ?([+-]\\d\\d(?::?\\d\\d)?)?(?: \\(.*\\)| utc)?$");
        static final Pattern NUMBERS = Pattern.compile("(\\d{1,4}) ?([./-]) ?(\\d\\d?) ?\\2 ?(\\d{1,4})\\.?");
        static final Pattern WITH_NAME = Pattern.compile(
                "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? )?(?:(\\d\\d?)(?:st|nd|rd|th|\\.)?[ /-]?([a-z]{3,9})|([a-z]{3,9})\\.?[ /-](\\d\\d?)(?:st|nd|rd|th)?)\\.?(?:, ?|[ /-])(\\d{4}|\\d\\d)");
        static final Pattern NUMBER = Pattern.compile("\\d{5,13}(?:[.,]\\d+)?");

        /** As {@code date} and {@code git log} print it, with the year behind the time. */
        static final Pattern YEAR_LATE =
                Pattern.compile("(.*\\d) (\\d\\d:[\\d:]+)( [A-Z]{3,4})? (\\d{4})( [+-]\\d{4})?");

        static final Pattern COMPACT =
                Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)T?(\\d\\d)(\\d\\d)(\\d\\d)?(Z|[+-][\\d:]+)?");
        static final Pattern EAST_ASIAN = Pattern.compile("(\\d{4})[年년] ?(\\d\\d?)[月월] ?(\\d\\d?)[日일](.*)");

        private Forms() {}
    }

    /** A time of day, with its offset if it names one. {@code foreign} says that it names a zone which is not known for sure. */
    private record Time(LocalTime local, @Nullable ZoneOffset offset, boolean foreign) {}

    /** Reads a text that has no padding. */
    public Reading read(String text) {
        if (text.length() > 80) {
            return NONE;
        }
        boolean w3c = text.length() <= 10 || (text.length() > 16 && text.charAt(10) == 'T' && hasZone(text));
        Optional<W3cDate> plain =
                w3c && (text.length() == 4 || text.startsWith("-", 4)) ? W3cDate.tryParse(text) : Optional.empty();
        if (plain.isPresent() && (text.length() > 4 || text.startsWith("19") || text.startsWith("20"))) {
            return new Certain(plain.get(), null);
        }
        try {
            String spelling = Normalizer.normalize(text, Normalizer.Form.NFKC).replace("  ", " ");
            Reading reading = spelled(spelling);
            return reading instanceof None ? spelled(inUsualOrder(spelling)) : reading;
        } catch (DateTimeException impossible) {
            return NONE;
        }
    }

    private static boolean hasZone(String moment) {
        return moment.endsWith("Z") || "+-".indexOf(moment.charAt(moment.length() - "+hh:mm".length())) >= 0;
    }

    /** Rewrites the rarer spellings as a day, a time and a zone. */
    private static String inUsualOrder(String text) {
        Matcher compact = Forms.COMPACT.matcher(text);
        if (compact.matches()) {
            return compact.replaceFirst(compact.group(6) == null ? "$1-$2-$3 $4:$5$7" : "$1-$2-$3 $4:$5:$6$7");
        }
        Matcher late = Forms.YEAR_LATE.matcher(text);
        return late.matches()
                ? late.replaceFirst("$1 $4 $2$3$5")
                : Forms.EAST_ASIAN.matcher(text).replaceFirst("$1-$2-$3$4");
    }

    private Reading spelled(String text) {
        if (Forms.NUMBER.matcher(text).matches()) {
            return number(text.replace(',', '.'));
        }
        int colon = text.indexOf(':');
        Matcher clock = colon > 0 ? Forms.TIME.matcher(text) : null;
        Time time = clock != null && clock.find(Math.max(0, colon - ", at hh".length())) ? time(clock) : null;
        String day = clock == null || time == null ? text : text.substring(0, clock.start());
        Matcher numbers = Forms.NUMBERS.matcher(day);
        if (numbers.matches()) {
            return numbers(
                    numbers.group(1), numbers.group(2), Integer.parseInt(numbers.group(3)), numbers.group(4), time);
        }
        Matcher named = Forms.WITH_NAME.matcher(day);
        if (!named.matches()) {
            return NONE;
        }
        String name = requireNonNullElse(named.group(2), named.group(3)).toLowerCase(Locale.ROOT);
        int month = IntStream.range(0, 12)
                        .filter(i -> MONTHS.get(i).startsWith(name))
                        .findFirst()
                        .orElse(-1)
                + 1;
        return new Certain(
                at(
                        year(named.group(5)),
                        month,
                        Integer.parseInt(requireNonNullElse(named.group(1), named.group(4))),
                        time),
                null);
    }

    private Reading numbers(String first, String separator, int middle, String last, @Nullable Time time) {
        if (first.length() == 4 || (order == DateOrder.YMD && last.length() <= 2)) {
            return new Certain(at(year(first), middle, Integer.parseInt(last), time), null);
        }
        // 26-03-04 may as well start with its year.
        if (order == null && last.length() == 2 && separator.equals("-")) {
            return NONE;
        }
        int front = Integer.parseInt(first);
        DateOrder shown = order != null && order != DateOrder.YMD
                ? order
                : front > 12 ? DateOrder.DMY : middle > 12 ? DateOrder.MDY : null;
        if (shown == DateOrder.MDY) {
            return new Certain(at(year(last), front, middle, time), shown);
        }
        W3cDate dayFirst = at(year(last), middle, front, time);
        return shown != null || front == middle
                ? new Certain(dayFirst, shown)
                : new Ambiguous(dayFirst, at(year(last), front, middle, time), separator.equals("."));
    }

    /** Five digits are a spreadsheet's days, eight are a date without separators, and nine, ten or thirteen count from 1970. */
    private Reading number(String text) {
        double value = Double.parseDouble(text);
        int digits = text.indexOf('.') < 0 ? text.length() : text.indexOf('.');
        if (digits == 5 && value >= 25_569) {
            LocalDateTime moment = SPREADSHEET_EPOCH.atStartOfDay().plusSeconds(Math.round(value * 86_400));
            return new Certain(
                    at(moment.toLocalDate(), value % 1 == 0 ? null : new Time(moment.toLocalTime(), null, false)),
                    null);
        }
        if (digits == 8) {
            return order == null || order == DateOrder.YMD
                    ? numbers(
                            text.substring(0, 4),
                            "",
                            Integer.parseInt(text.substring(4, 6)),
                            text.substring(6, 8),
                            null)
                    : numbers(
                            text.substring(0, 2),
                            "",
                            Integer.parseInt(text.substring(2, 4)),
                            text.substring(4, 8),
                            null);
        }
        return digits < 9 || digits == 11 || digits == 12
                ? NONE
                : new Certain(W3cDate.of(Instant.ofEpochSecond((long) (digits > 11 ? value / 1000 : value))), null);
    }

    private static int year(String digits) {
        int year = Integer.parseInt(digits);
        if (digits.length() != 2 && year < 1900) {
            throw new DateTimeException("no page is that old");
        }
        return digits.length() == 4 ? year : year + (year < 70 ? 2000 : 1900);
    }

    private static Time time(Matcher clock) {
        int hour = Integer.parseInt(clock.group(1));
        if (clock.group(4) != null && hour <= 12) {
            hour = hour % 12 + (clock.group(4).equalsIgnoreCase("p") ? 12 : 0);
        }
        String name = requireNonNullElse(clock.group(5), "").toLowerCase(Locale.ROOT);
        boolean utc = name.equals("z") || name.equals("utc") || name.equals("gmt");
        return new Time(
                LocalTime.of(
                        hour,
                        Integer.parseInt(clock.group(2)),
                        Integer.parseInt(requireNonNullElse(clock.group(3), "0"))),
                clock.group(6) != null ? ZoneOffset.of(clock.group(6)) : utc ? ZoneOffset.UTC : null,
                !name.isEmpty());
    }

    private W3cDate at(int year, int month, int day, @Nullable Time time) {
        return at(LocalDate.of(year, month, day), time);
    }

    private W3cDate at(LocalDate day, @Nullable Time time) {
        if (time != null && time.offset != null) {
            return W3cDate.of(day.atTime(time.local).atOffset(time.offset));
        }
        return time == null || time.foreign || zone == null
                ? W3cDate.of(day)
                : W3cDate.of(day.atTime(time.local).atZone(zone).toOffsetDateTime());
    }
}
