package dev.portolan.protocol.fields;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The order of the numbers in a date such as {@code 01/02/2026}. */
public enum DateOrder {
    DMY,
    MDY,
    YMD;

    /**
     * Takes the order from any pattern that shows it: {@code dmy}, {@code MM/DD/YYYY}, {@code %d.%m.%Y}.
     *
     * @throws IllegalArgumentException if it shows none of the three
     */
    public static DateOrder ofPattern(String pattern) {
        StringBuilder order = new StringBuilder();
        pattern.toUpperCase(Locale.ROOT)
                .chars()
                .filter(c -> "DMY".indexOf(c) >= 0)
                .distinct()
                .forEach(order::appendCodePoint);
        return Stream.of(values())
                .filter(each -> each.name().contentEquals(order))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'" + pattern
                        + "' shows no order of day, month and year; write DD/MM/YYYY, MM/DD/YYYY or YY/MM/DD"));
    }

    /**
     * Returns the order in which a column's ambiguous dates are read, or empty if the user must say.
     *
     * @param proved the orders that its other dates prove
     * @param allDotted whether all ambiguous ones have dots, with which the day customarily comes first
     */
    public static Optional<DateOrder> ofColumn(Set<DateOrder> proved, boolean allDotted) {
        return proved.size() == 1
                ? proved.stream().findAny()
                : Optional.of(DMY).filter(dayFirst -> proved.isEmpty() && allDotted);
    }
}
