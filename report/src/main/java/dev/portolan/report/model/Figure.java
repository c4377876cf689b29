package dev.portolan.report.model;

import org.jspecify.annotations.Nullable;

/**
 * A headline number.
 *
 * @param key its stable name
 * @param label what it is called
 * @param format how it is shown
 * @param value null if unknown
 * @param alarming whether it counts faults, and there are some
 */
public record Figure(
        String key, String label, Format format, @Nullable Object value, boolean alarming) {
    public static Figure of(String key, String label, Format format, @Nullable Object value) {
        return new Figure(key, label, format, value, false);
    }

    public static Figure count(String key, String label, long count) {
        return of(key, label, Format.COUNT, count);
    }

    public static Figure faults(String key, String label, long count) {
        return new Figure(key, label, Format.COUNT, count, count > 0);
    }
}
