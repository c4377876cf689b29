package dev.portolan.protocol.fields;

import java.text.Normalizer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a priority as people write it. */
public final class Priority {
    private static final List<Double> TENTHS = List.of(0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9);

    private Priority() {}

    /** Reads {@code 0.8}, {@code 0,8}, {@code .8} or {@code 80%}; returns null for anything else, or outside 0 to 1. */
    public static @Nullable Double read(String text) {
        if (text.length() == 3 && text.startsWith("0.") && text.charAt(2) >= '0' && text.charAt(2) <= '9') {
            return TENTHS.get(text.charAt(2) - '0');
        }
        if (text.isEmpty()) {
            return null;
        }
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKC);
        boolean percent = plain.endsWith("%");
        String number = (percent ? plain.substring(0, plain.length() - 1) : plain)
                .strip()
                .replace(',', '.');
        if (number.isEmpty() || number.length() > 40 || !Character.isDigit(number.charAt(number.length() - 1))) {
            return null;
        }
        try {
            double value = Double.parseDouble(number) / (percent ? 100 : 1);
            return value >= 0 && value <= 1 ? Math.abs(value) : null;
        } catch (NumberFormatException e) {
            return null;
        }
    }
}
