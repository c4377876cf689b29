package dev.portolan.builder.source.logs;

import dev.portolan.protocol.entry.W3cDate;
import java.time.DateTimeException;
import java.time.LocalDate;

/** Reads the times in logs as epoch seconds, or as -1 if they are none. */
final class LogTimes {
    private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
    private static final int CLF_LENGTH = "10/Feb/2012:16:42:07 -0500".length();

    /** The start of the year 2500. */
    private static final long LATEST = 16_725_225_600L;

    private LogTimes() {}

    /** Reads {@code 10/Feb/2012:16:42:07 -0500}. It is met on every line, where a formatter would cost more than all else. */
    static long common(String text, int at) {
        if (text.length() < at + CLF_LENGTH || text.charAt(at + 2) != '/' || text.charAt(at + 11) != ':') {
            return -1;
        }
        int month = MONTHS.indexOf(text.substring(at + 3, at + 6));
        int year = digits(text, at + 7, 4);
        int hour = digits(text, at + 12, 2);
        int minute = digits(text, at + 15, 2);
        int second = digits(text, at + 18, 2);
        int zone = digits(text, at + 22, 4);
        if ((month | year | hour | minute | second | zone) < 0
                || month % 3 != 0
                || hour > 23
                || minute > 59
                || second > 60) {
            return -1;
        }
        try {
            int offset = (zone / 100 * 3600 + zone % 100 * 60) * (text.charAt(at + 21) == '-' ? -1 : 1);
            return sane(LocalDate.of(year, month / 3 + 1, digits(text, at, 2)).toEpochDay() * 86_400
                    + hour * 3600L
                    + minute * 60L
                    + second
                    - offset);
        } catch (DateTimeException e) {
            return -1;
        }
    }

    /** Reads that form, ISO 8601 (in UTC unless it says otherwise), or a number of seconds or of their fractions since 1970. */
    static long any(String given) {
        String text = given.startsWith("[") ? given.substring(1) : given;
        if (text.length() > 18 && text.charAt(2) == '/') {
            return common(text, 0);
        }
        if (text.length() > 18 && (text.charAt(4) == '-' || text.charAt(4) == '/')) {
            String iso = text.substring(0, 10).replace('/', '-') + "T" + text.substring(11);
            int zone = iso.length() - 5;
            iso = iso.charAt(zone) == '+' || iso.charAt(zone) == '-'
                    ? iso.substring(0, zone + 3) + ":" + iso.substring(zone + 3)
                    : iso;
            boolean zoned = iso.endsWith("Z") || iso.indexOf('+') > 0 || iso.lastIndexOf('-') > 10;
            return W3cDate.tryParse(zoned ? iso : iso + "Z")
                    .map(date -> sane(date.toInstant().getEpochSecond()))
                    .orElse(-1L);
        }
        try {
            double number = Double.parseDouble(text);
            for (int unit = 0; unit < 3 && number > LATEST; unit++) {
                number /= 1000;
            }
            return number < 1e8 ? -1 : sane((long) number);
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    private static long sane(long second) {
        return second > 0 && second < LATEST ? second : -1;
    }

    /** Returns the number that these characters are, or -1. */
    static int digits(String text, int at, int count) {
        int number = 0;
        for (int i = at; i < at + count; i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            number = number * 10 + digit;
        }
        return number;
    }
}
