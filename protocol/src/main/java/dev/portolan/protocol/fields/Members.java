package dev.portolan.protocol.fields;

import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.url.Url;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The members of a JSON object, taken out by type; null is the same as none. A wrong or missing one is an {@link IllegalArgumentException}. */
final class Members {
    private final Map<?, ?> members;

    Members(Object object) {
        members = as(Map.class, object, "an object");
    }

    static String text(Object value) {
        return as(String.class, value, "text");
    }

    static Number number(Object value) {
        return as(Number.class, value, "a number");
    }

    static Boolean truth(Object value) {
        return as(Boolean.class, value, "true or false");
    }

    static Url url(Object value) {
        return Url.parse(text(value));
    }

    static W3cDate date(Object value) {
        return W3cDate.parse(text(value));
    }

    private static <T> T as(Class<T> type, Object value, String words) {
        if (!type.isInstance(value)) {
            throw new IllegalArgumentException(Finding.quote(value.toString()) + " is not " + words);
        }
        return type.cast(value);
    }

    <T> @Nullable T optional(String name, Function<Object, T> reader) {
        return members.get(name) != null ? required(name, reader) : null;
    }

    <T> T required(String name, Function<Object, T> reader) {
        Object value = members.get(name);
        if (value == null) {
            throw new IllegalArgumentException(name + " is missing");
        }
        try {
            return reader.apply(value);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
        }
    }

    <T> List<T> list(String name, Function<Object, T> reader) {
        List<T> items = new ArrayList<>();
        if (members.get(name) != null) {
            required(name, value -> {
                List<?> given = as(List.class, value, "a list");
                given.stream().filter(Objects::nonNull).forEach(item -> items.add(reader.apply(item)));
                return items;
            });
        }
        return items;
    }
}
