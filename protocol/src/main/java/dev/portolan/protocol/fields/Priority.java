package dev.portolan.protocol.fields;

import org.jspecify.annotations.Nullable;

/** Reads a priority as people write it. */
public final class Priority {
    private Priority() {}

    /** Reads {@code 0.8}, {@code 0,8}, {@code .8} or {@code 80%}; returns null for anything else, or outside 0 to 1. */
    public static @Nullable Double read(String text) {
        if (text.length() == 3 && text.startsWith("0.") && text.charAt(2) >= '0' && text.charAt(2) <= '9') {
            return (text.charAt(2) - '0') / 10.0;
        }
        boolean percent = text.endsWith("%");
        String number = (percent ? text.substring(0, text.length() - 1) : text)
                .replace('\u00A0', ' ')
                .strip()
                .replace(',', '.');
        if (number.isEmpty() || number.length() > 40 || !Character.isDigit(number.charAt(number.length() - 1))) {
            return null;
        }
        try {
            double value = Double.parseDouble(number) / (percent ? 100 : 1);
            return value >= 0 && value <= 1 ? value : null;
        } catch (NumberFormatException e) {
            return null;
        }
    }
}
