package dev.portolan.protocol.fields;

import java.util.Locale;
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
}
