package dev.portolan.protocol.entry;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** How often a page is likely to change, from the most to the least frequent. */
public enum ChangeFrequency {
    ALWAYS,
    HOURLY,
    DAILY,
    WEEKLY,
    MONTHLY,
    YEARLY,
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
