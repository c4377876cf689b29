package dev.portolan.builder.source.logs;

import dev.portolan.builder.rows.JsonValues;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** A line that is a JSON object. The members of its {@code request} are named with dots: {@code request.uri}. */
final class JsonFormat {
    private JsonFormat() {}

    /** Returns null unless the line is one whole object. */
    static @Nullable NamedFields parse(String line) {
        // Without escape=json, nginx writes bytes as \xHH.
        String text = line.contains("\\x") ? Quoted.unescapeBytes(line) : line;
        try (JsonParser json = JsonValues.tolerantParser(text)) {
            NamedFields fields = new NamedFields();
            json.nextToken();
            readMembers(json, "", fields);
            return json.nextToken() == null ? fields : null;
        } catch (JacksonException notJson) {
            return null;
        }
    }

    private static void readMembers(JsonParser json, String prefix, NamedFields fields) {
        for (String member = json.nextName(); member != null; member = json.nextName()) {
            String name = prefix.isEmpty() ? member : prefix + member;
            JsonToken token = json.nextToken();
            if (token == JsonToken.START_OBJECT
                    && (name.equalsIgnoreCase("request") || name.equalsIgnoreCase("request.headers"))) {
                readMembers(json, name + ".", fields);
            } else if (token == JsonToken.START_ARRAY) {
                // Caddy gives each header as a list, of which the first counts.
                for (boolean first = true; json.nextToken() != JsonToken.END_ARRAY; first = false) {
                    readValue(json, first ? NamedFields.slotOf(name) : -1, fields);
                }
            } else {
                readValue(json, NamedFields.slotOf(name), fields);
            }
        }
    }

    private static void readValue(JsonParser json, int slot, NamedFields fields) {
        if (slot >= 0 && json.currentToken().isScalarValue() && !json.hasToken(JsonToken.VALUE_NULL)) {
            fields.set(slot, json.getString());
        }
        json.skipChildren();
    }
}
