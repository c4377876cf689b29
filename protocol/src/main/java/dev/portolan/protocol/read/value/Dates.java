package dev.portolan.protocol.read.value;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.read.scan.Faults;
import dev.portolan.protocol.read.scan.Node;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the dates in a sitemap, and says what a wrong one was meant to be. */
public final class Dates {
    private static final int DAY_LENGTH = "YYYY-MM-DD".length();
    private static final int SECONDS_COLON = "YYYY-MM-DDThh:mm".length();
    private static final Pattern LOCAL = Pattern.compile("(\\d\\d?)[/.-](\\d\\d?)[/.-](\\d{4})");
    private static final Pattern YEAR_FIRST = Pattern.compile(
            "(?i)(\\d{4})[/.-](\\d\\d?)[/.-](\\d\\d?)(?:[T ](\\d\\d:[\\d:.]+) ?(?:(Z|UTC|GMT)|([+-]\\d\\d):?(\\d\\d)?)?|Z|[+-][\\d:]+)?");

    private Dates() {}

    /** Returns the date, or null with a finding. */
    public static @Nullable W3cDate read(Node node, Faults faults) {
        String text = node.value();
        W3cDate date = W3cDate.tryParse(text).orElse(null);
        if (date == null) {
            return mend(node, faults);
        }
        if (text.length() < DAY_LENGTH || (date.hasTime() && text.charAt(SECONDS_COLON) != ':')) {
            faults.add(
                    Code.DATE_FORM,
                    node,
                    Values.subject(node) + "is a W3C date, but one that the schema refuses; write " + date);
        }
        return date;
    }

    /** Keeps as much as is certain: the moment if it has a zone, or else the day. Day-first dates are never guessed. */
    private static @Nullable W3cDate mend(Node node, Faults faults) {
        String fault = Values.subject(node) + "is not a W3C date; ";
        Matcher parts = YEAR_FIRST.matcher(node.value());
        W3cDate day = parts.matches() ? day(parts.group(1), parts.group(2), parts.group(3)) : null;
        if (day == null) {
            faults.add(Code.INVALID_DATE, node, Damage.VALUE, fault + "write " + guesses(node.value()));
            return null;
        }
        String time = parts.group(4);
        String zone = parts.group(6) == null ? "Z" : parts.group(6) + ":" + requireNonNullElse(parts.group(7), "00");
        W3cDate moment =
                time == null ? null : W3cDate.tryParse(day + "T" + time + zone).orElse(null);
        if (moment != null && parts.group(5) == null && parts.group(6) == null) {
            String remedy = "a time needs its zone: write " + moment + " if it is UTC, or just " + day;
            faults.add(Code.INVALID_DATE, node, Damage.VALUE, fault + remedy);
            return day;
        }
        W3cDate meant = requireNonNullElse(moment, day);
        Damage damage = time != null && moment == null ? Damage.VALUE : Damage.NONE;
        faults.add(Code.INVALID_DATE, node, damage, fault + "write " + meant);
        return meant;
    }

    private static String guesses(String text) {
        Matcher local = LOCAL.matcher(text);
        String guesses = !local.lookingAt()
                ? ""
                : Stream.of(
                                day(local.group(3), local.group(2), local.group(1)),
                                day(local.group(3), local.group(1), local.group(2)))
                        .filter(Objects::nonNull)
                        .map(String::valueOf)
                        .distinct()
                        .collect(Collectors.joining(" or "));
        return guesses.isEmpty() ? "a real date as YYYY-MM-DD or YYYY-MM-DDThh:mm:ss+hh:mm" : "YYYY-MM-DD: " + guesses;
    }

    private static @Nullable W3cDate day(String year, String month, String day) {
        try {
            return W3cDate.of(LocalDate.of(Integer.parseInt(year), Integer.parseInt(month), Integer.parseInt(day)));
        } catch (DateTimeException e) {
            return null;
        }
    }
}
