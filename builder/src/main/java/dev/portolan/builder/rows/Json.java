package dev.portolan.builder.rows;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value in a JSON document. Services leave out what is empty, so what is missing or of another type reads as empty. */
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

    public boolean isList() {
        return value instanceof List;
    }

    /** Returns a member, a member of that, and so on. */
    public Json get(String... path) {
        Object at = value;
        for (String name : path) {
            at = at instanceof Map<?, ?> members ? members.get(name) : null;
        }
        return new Json(at);
    }

    /** Returns the names of an object's members. */
    public List<String> names() {
        return value instanceof Map<?, ?> members
                ? members.keySet().stream().map(String::valueOf).toList()
                : List.of();
    }

    public List<Json> items() {
        return value instanceof List<?> items ? items.stream().map(Json::new).toList() : List.of();
    }

    /** Returns a string, number or boolean as text, and "" for anything else. */
    public String text() {
        return value == null || isObject() || isList() ? "" : value.toString();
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

    /** PHP gives truth as true, 1 or "1". */
    public boolean isTrue() {
        return text().equals("true") || text().equals("1");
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
