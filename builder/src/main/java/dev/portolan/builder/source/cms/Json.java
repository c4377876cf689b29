package dev.portolan.builder.source.cms;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A place in a parsed answer. What is missing, or of another type, reads as empty. */
record Json(@Nullable Object value) {
    Json get(String... path) {
        Object at = value;
        for (String name : path) {
            at = at instanceof Map<?, ?> members ? members.get(name) : null;
        }
        return new Json(at);
    }

    boolean isList() {
        return value instanceof List<?>;
    }

    List<Json> items() {
        return value instanceof List<?> items ? items.stream().map(Json::new).toList() : List.of();
    }

    List<String> names() {
        return value instanceof Map<?, ?> members
                ? members.keySet().stream().map(String::valueOf).toList()
                : List.of();
    }

    String text() {
        return value == null || isList() || value instanceof Map<?, ?> ? "" : value.toString();
    }

    /** PHP gives truth as true, 1 or "1". */
    boolean isTrue() {
        return text().equals("true") || text().equals("1");
    }

    /** JSON:API gives a link as a string, or as an object with one. */
    String link() {
        return value instanceof Map<?, ?> ? get("href").text() : text();
    }
}
