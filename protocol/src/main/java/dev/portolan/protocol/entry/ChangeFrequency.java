package dev.portolan.protocol.entry;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** How often a page is likely to change, from the most to the least frequent. */
public enum ChangeFrequency {
    /** It differs at each request. */
    ALWAYS,
    /** About once an hour. */
    HOURLY,
    /** About once a day. */
    DAILY,
    /** About once a week. */
    WEEKLY,
    /** About once a month. */
    MONTHLY,
    /** About once a year. */
    YEARLY,
    /** It is archived. */
    NEVER;

    private static final List<ChangeFrequency> ALL = List.of(values());

    private final String text = name().toLowerCase(Locale.ROOT);

    /** Reads the protocol's word in any letter case. */
    public static Optional<ChangeFrequency> tryParse(String word) {
        for (int i = 0; i < ALL.size(); i++) {
            if (ALL.get(i).text.equalsIgnoreCase(word)) {
                return Optional.of(ALL.get(i));
            }
        }
        return Optional.empty();
    }

    /** Returns the protocol's word, in lower case. */
    @Override
    public String toString() {
        return text;
    }
}
