package dev.portolan.protocol.entry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A day, or a moment with seconds and a zone: the two forms that both the protocol's prose and its schema accept. A
 * day never gains a time. Dates order by when they begin, a day counting from midnight UTC.
 */
public final class W3cDate implements Comparable<W3cDate> {
    private static final int DAY_ONLY = 2047;
    private static final int MAX_OFFSET_MINUTES = 14 * 60;
    private static final long SECONDS_A_DAY = 86_400;
    private static final long YEAR_1 = -62_135_596_800L;
    private static final long YEAR_10000 = 253_402_300_800L;

    /** The epoch second, then twelve bits for the offset in minutes or {@link #DAY_ONLY}. */
    private final long packed;

    private W3cDate(long packed) {
        this.packed = packed;
    }

    private W3cDate(long epochSecond, int offsetMinutes) {
        this((epochSecond << 12) | (offsetMinutes == DAY_ONLY ? 0 : offsetMinutes + 2048));
        long local = epochSecond + (offsetMinutes == DAY_ONLY ? 0 : offsetMinutes * 60L);
        if (local < YEAR_1 || local >= YEAR_10000) {
            throw new DateTimeException("a sitemap date must have a year from 1 to 9999");
        }
    }

    /** Returns a day. */
    public static W3cDate of(LocalDate day) {
        return new W3cDate(day.toEpochDay() * SECONDS_A_DAY, DAY_ONLY);
    }

    /** Returns a moment in UTC, without any fraction of a second. */
    public static W3cDate of(Instant moment) {
        return new W3cDate(moment.getEpochSecond(), 0);
    }

    /** Returns a moment in its own zone, or in UTC where XML Schema cannot write that zone. */
    public static W3cDate of(OffsetDateTime moment) {
        int seconds = moment.getOffset().getTotalSeconds();
        boolean writable = seconds % 60 == 0 && Math.abs(seconds / 60) <= MAX_OFFSET_MINUTES;
        return new W3cDate(moment.toEpochSecond(), writable ? seconds / 60 : 0);
    }

    /**
     * Reads any of the six W3C forms. A year or a month becomes its first day.
     *
     * @throws IllegalArgumentException for any other text
     */
    public static W3cDate parse(String text) {
        return tryParse(text)
                .orElseThrow(() -> new IllegalArgumentException(
                        "'" + text + "' is not a W3C date; write YYYY-MM-DD or YYYY-MM-DDThh:mm:ss+hh:mm"));
    }

    /** Like {@link #parse}, but empty for any other text. */
    public static Optional<W3cDate> tryParse(String text) {
        try {
            int length = text.length();
            int month = length == 4 ? 1 : twoDigitsAfter('-', text, 4);
            int day = length == 4 || length == 7 ? 1 : twoDigitsAfter('-', text, 7);
            int year = twoDigits(text, 0) * 100 + twoDigits(text, 2);
            LocalDate date = LocalDate.of(year, month, day);
            return Optional.of(length <= 10 ? of(date) : withTime(date, text));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private static W3cDate withTime(LocalDate date, String text) {
        int hour = twoDigitsAfter('T', text, 10);
        int minute = twoDigitsAfter(':', text, 13);
        int second = 0;
        int at = 16;
        if (text.startsWith(":", at)) {
            second = twoDigits(text, at + 1);
            at += 3;
            if (text.startsWith(".", at) && isDigit(text, at + 1)) {
                do {
                    at++;
                } while (isDigit(text, at));
            }
        }
        int offset = 0;
        if (text.length() == at + 6) {
            boolean west = text.charAt(at) == '-';
            int minutes = twoDigitsAfter(':', text, at + 3);
            offset = (twoDigitsAfter(west ? '-' : '+', text, at) * 60 + minutes) * (west ? -1 : 1);
            require(minutes < 60 && Math.abs(offset) <= MAX_OFFSET_MINUTES);
        } else {
            require(text.length() == at + 1 && text.charAt(at) == 'Z');
        }
        require(hour < 24 && minute < 60 && second < 60);
        return new W3cDate(date.toEpochDay() * SECONDS_A_DAY + hour * 3600L + (minute - offset) * 60L + second, offset);
    }

    private static int twoDigitsAfter(char separator, String text, int at) {
        require(at < text.length() && text.charAt(at) == separator);
        return twoDigits(text, at + 1);
    }

    private static int twoDigits(String text, int at) {
        require(isDigit(text, at) && isDigit(text, at + 1));
        return (text.charAt(at) - '0') * 10 + (text.charAt(at + 1) - '0');
    }

    private static boolean isDigit(String text, int at) {
        return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new DateTimeException("not a W3C date");
        }
    }

    /** Returns the date for which {@link #toBits} gave these bits. No other number may be passed. */
    public static W3cDate fromBits(long bits) {
        return new W3cDate(bits);
    }

    /** Returns this date as one number, for storage. */
    public long toBits() {
        return packed;
    }

    /** Tells a moment from a day. */
    public boolean hasTime() {
        return (packed & 0xFFF) != 0;
    }

    /** Returns the moment, or for a day its start in UTC. */
    public Instant toInstant() {
        return Instant.ofEpochSecond(packed >> 12);
    }

    /** Returns the day, in the date's own zone. */
    public LocalDate toLocalDate() {
        return LocalDate.ofEpochDay(Math.floorDiv(localSecond(), SECONDS_A_DAY));
    }

    /** Tells whether this is still to come. A day has come once it has begun in UTC or in the clock's zone. */
    public boolean isFuture(Clock clock) {
        return (packed >> 12) > clock.millis() / 1000
                && (hasTime() || toLocalDate().isAfter(LocalDate.now(clock)));
    }

    private int offsetMinutes() {
        return hasTime() ? (int) (packed & 0xFFF) - 2048 : 0;
    }

    private long localSecond() {
        return (packed >> 12) + offsetMinutes() * 60L;
    }

    @Override
    public int compareTo(W3cDate other) {
        return Long.compare(packed, other.packed);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof W3cDate date && packed == date.packed;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(packed);
    }

    /** Returns {@code YYYY-MM-DD} or {@code YYYY-MM-DDThh:mm:ssTZD}. */
    @Override
    public String toString() {
        byte[] text = "0000-00-00T00:00:00Z00:00".getBytes(ISO_8859_1);
        LocalDate day = toLocalDate();
        put(day.getYear() / 100, text, 0);
        put(day.getYear() % 100, text, 2);
        put(day.getMonthValue(), text, 5);
        put(day.getDayOfMonth(), text, 8);
        if (!hasTime()) {
            return new String(text, 0, 10, ISO_8859_1);
        }
        int second = (int) Math.floorMod(localSecond(), SECONDS_A_DAY);
        put(second / 3600, text, 11);
        put(second / 60 % 60, text, 14);
        put(second % 60, text, 17);
        int offset = offsetMinutes();
        if (offset == 0) {
            return new String(text, 0, 20, ISO_8859_1);
        }
        text[19] = (byte) (offset < 0 ? '-' : '+');
        put(Math.abs(offset) / 60, text, 20);
        put(Math.abs(offset) % 60, text, 23);
        return new String(text, ISO_8859_1);
    }

    private static void put(int twoDigits, byte[] text, int at) {
        text[at] = (byte) ('0' + twoDigits / 10);
        text[at + 1] = (byte) ('0' + twoDigits % 10);
    }
}
