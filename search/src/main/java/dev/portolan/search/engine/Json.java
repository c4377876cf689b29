package dev.portolan.search.engine;

import dev.portolan.builder.rows.JsonValues;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value in a service's answer. Services leave out what is empty, so whatever is missing reads as empty. */
public final class Json {
    private static final Json MISSING = new Json(null);

    private final @Nullable Object value;

    private Json(@Nullable Object value) {
        this.value = value;
    }

    /** Parses the text. What is not JSON is not {@link #isPresent}. */
    public static Json parse(String text) {
        try {
            return new Json(JsonValues.parse(text));
        } catch (IllegalArgumentException notJson) {
            return MISSING;
        }
    }

    public boolean isPresent() {
        return value != null;
    }

    public boolean isObject() {
        return value instanceof Map;
    }

    public Json get(String name) {
        return value instanceof Map<?, ?> members ? new Json(members.get(name)) : MISSING;
    }

    public List<Json> items() {
        return value instanceof List<?> items ? items.stream().map(Json::new).toList() : List.of();
    }

    /** Returns a string, number or boolean as text, and "" for anything else. */
    public String text() {
        return value == null || value instanceof Map || value instanceof List ? "" : value.toString();
    }

    /** Returns a number, which may have come as a string, or 0. */
    public double number() {
        return value instanceof Number number
                ? number.doubleValue()
                : text().matches("-?[0-9]{1,18}(\\.[0-9]+)?") ? Double.parseDouble(text()) : 0;
    }

    public long count() {
        return Math.round(number());
    }

    public boolean isTrue() {
        return text().equals("true");
    }

    /** Returns an RFC 3339 time, or null. */
    public @Nullable Instant instant() {
        try {
            return OffsetDateTime.parse(text()).toInstant();
        } catch (DateTimeParseException none) {
            return null;
        }
    }
}
