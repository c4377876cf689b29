package dev.portolan.search.queries;

import dev.portolan.builder.failure.Failure;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;

/** The days from {@code first} to {@code last}, both included. */
public record Period(LocalDate first, LocalDate last) {
    public Period {
        if (last.isBefore(first)) {
            throw Failure.badInput("the period would start on " + first + " and end before that, on " + last
                    + ". Check --from and --to.");
        }
    }

    public static Period of(LocalDate day) {
        return new Period(day, day);
    }

    public long days() {
        return ChronoUnit.DAYS.between(first, last) + 1;
    }

    public Stream<LocalDate> dates() {
        return first.datesUntil(last.plusDays(1));
    }

    /** Returns the shortest period that holds both. */
    public Period through(Period other) {
        return new Period(
                first.isBefore(other.first) ? first : other.first, last.isAfter(other.last) ? last : other.last);
    }

    public boolean contains(LocalDate day) {
        return !day.isBefore(first) && !day.isAfter(last);
    }

    /** Returns the period of the same length that ends just before this one. */
    public Period before() {
        return new Period(first.minusDays(days()), first.minusDays(1));
    }

    @Override
    public String toString() {
        return first.equals(last) ? first.toString() : first + " to " + last;
    }
}
