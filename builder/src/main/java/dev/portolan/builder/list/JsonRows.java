package dev.portolan.builder.list;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.input.Lines;
import dev.portolan.builder.rows.JsonValues;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.state.Place;
import dev.portolan.builder.table.Columns;
import dev.portolan.builder.table.Row;
import dev.portolan.builder.table.Rows;
import dev.portolan.protocol.fields.Field;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** The rows of JSON Lines, or of a JSON array, which an object may wrap. A row is an object or just a URL. */
final class JsonRows {
    private static final Set<String> WRAPPERS =
            Set.of("urls", "urlset", "pages", "items", "entries", "rows", "records", "results", "data");

    private final String name;
    private final Columns columns;
    private final Listener listener;
    private List<String> lastNames = List.of();
    private Map<Field, Integer> layout = Map.of();

    private JsonRows(String name, Columns columns, Listener listener) {
        this.name = name;
        this.columns = columns;
        this.listener = listener;
    }

    static boolean startsLikeJson(String sample) {
        return Pattern.compile("\\s*+(\\{|\\[\\s*+[\\[\\]{\"])").matcher(sample).lookingAt();
    }

    static Rows of(String name, Reader text, List<String> firstLines, Columns columns, Listener listener) {
        JsonRows rows = new JsonRows(name, columns, listener);
        boolean byLine = firstLines.size() > 1
                && firstLines.get(0).startsWith("{")
                && firstLines.stream().limit(2).allMatch(line -> line.length() > 2 && !line.endsWith("["))
                && firstLines.stream().anyMatch(line -> line.startsWith("{") && line.endsWith("}"));
        return byLine ? rows.byLine(new Lines(text)) : rows.new Document(text);
    }

    /** Here one bad line costs no other. */
    private Rows byLine(Lines lines) {
        return () -> {
            for (String line = lines.next(); line != null; line = lines.next()) {
                String text = Row.unpad(line);
                try {
                    if (!text.isEmpty()) {
                        return rowOf(JsonValues.parse(text), lines.number());
                    }
                } catch (IllegalArgumentException notJson) {
                    listener.warn(name + ":" + lines.number() + ": skipped the row, as it is " + notJson.getMessage());
                }
            }
            return null;
        };
    }

    private Row rowOf(@Nullable Object value, long line) {
        Map<?, ?> members = value instanceof Map<?, ?> object
                ? object
                : Map.of("url", value instanceof String url ? url : value == null ? "" : "[" + value + "]");
        List<String> names = members.keySet().stream().map(String::valueOf).toList();
        if (!names.equals(lastNames)) {
            layout = columns.under(names);
            lastNames = names;
        }
        List<String> cells = members.values().stream()
                .map(cell -> cell instanceof String text ? text : JsonValues.toText(cell))
                .toList();
        return Columns.pick(layout, cells, new Place(name, line, null));
    }

    private final class Document implements Rows {
        private final JsonParser json;

        Document(Reader text) {
            json = new JsonFactory().createParser(ObjectReadContext.empty(), text);
        }

        @Override
        public @Nullable Row next() {
            try {
                for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                    Row row = step(token, json.currentTokenLocation().getLineNr());
                    if (row != null) {
                        return row;
                    }
                }
                return null;
            } catch (JacksonException e) {
                if (e.getCause() instanceof IOException cause) {
                    throw new UncheckedIOException(cause);
                }
                throw Failure.badInput(
                        name + ":" + json.currentLocation().getLineNr() + ": this is not JSON, or is cut short: "
                                + String.valueOf(e.getOriginalMessage()).replaceFirst(" \\(start marker.*", ""));
            }
        }

        private @Nullable Row step(JsonToken token, long line) {
            boolean atRoot = token.isStructStart() && json.streamReadContext().getNestingDepth() == 1;
            if (token == JsonToken.PROPERTY_NAME) {
                // This is the rest of a wrapper.
                json.nextToken();
                json.skipChildren();
                return null;
            }
            if (token.isStructEnd() || (atRoot && token == JsonToken.START_ARRAY)) {
                return null;
            }
            return atRoot ? rootObject(line) : rowOf(JsonValues.read(json), line);
        }

        /** Returns the object as a row, or null on having stepped into the array that it wraps. */
        private @Nullable Row rootObject(long line) {
            Map<String, Object> members = new LinkedHashMap<>();
            for (String member = json.nextName(); member != null; member = json.nextName()) {
                if (json.nextToken() == JsonToken.START_ARRAY && WRAPPERS.contains(member.toLowerCase(Locale.ROOT))) {
                    return null;
                }
                Object value = JsonValues.read(json);
                if (value != null) {
                    members.put(member, value);
                }
            }
            return rowOf(members, line);
        }
    }
}
