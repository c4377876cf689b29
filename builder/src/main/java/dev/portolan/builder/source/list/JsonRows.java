package dev.portolan.builder.source.list;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rows.JsonValues;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.table.Columns;
import dev.portolan.builder.source.table.Row;
import dev.portolan.builder.source.table.Rows;
import dev.portolan.builder.state.Place;
import dev.portolan.protocol.fields.Field;
import dev.portolan.protocol.fields.Padding;
import dev.portolan.protocol.text.Lines;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** The rows of JSON Lines, or of a JSON array, which an object may wrap. A row is an object or just a URL. */
final class JsonRows {
    private static final Set<String> WRAPPERS =
            Set.of("urls", "urlset", "pages", "items", "entries", "rows", "records", "results", "data");

    private final String name;
    private final Columns columns;
    private final Listener listener;
    private Object[] lastNames = {};
    private Map<Field, Integer> layout = Map.of();

    private JsonRows(String name, Columns columns, Listener listener) {
        this.name = name;
        this.columns = columns;
        this.listener = listener;
    }

    /** Takes the start of a text, and looks past any remarks above its content. */
    static boolean startsLikeJson(String sample) {
        String content = sample.lines()
                .map(Padding::strip)
                .filter(line -> !isRemark(line))
                .limit(2)
                .collect(Collectors.joining());
        return content.startsWith("{")
                || Pattern.compile("\\[\\s*+[\\[\\]{\"]").matcher(content).lookingAt();
    }

    private static boolean isRemark(String line) {
        return line.isEmpty() || line.startsWith("#") || line.startsWith("// ") || line.startsWith("```");
    }

    static Rows of(String name, Reader text, List<String> sample, Columns columns, Listener listener) {
        List<String> firstLines =
                sample.stream().filter(line -> !isRemark(line)).toList();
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
                String text = Padding.strip(line);
                if (isRemark(text)) {
                    continue;
                }
                try (JsonParser json = JsonValues.tolerantParser(text)) {
                    Object value = json.nextToken() == null ? null : JsonValues.read(json);
                    if (json.nextToken() == null) {
                        return rowOf(value, lines.number());
                    }
                    listener.warn(name + ":" + lines.number() + ": skipped the row, as it is more than one JSON value");
                } catch (JacksonException e) {
                    listener.warn(
                            name + ":" + lines.number() + ": skipped the row, as it is not JSON: " + problemOf(e));
                }
            }
            return null;
        };
    }

    private static String problemOf(JacksonException error) {
        return String.valueOf(error.getOriginalMessage()).replaceFirst(" \\(start marker.*", "");
    }

    private Row rowOf(@Nullable Object value, long line) {
        Map<?, ?> members = value instanceof Map<?, ?> object
                ? object
                : Map.of("url", value instanceof String url ? url : value == null ? "" : "[" + value + "]");
        Object[] names = members.keySet().toArray();
        if (!Arrays.equals(names, lastNames)) {
            layout = columns.under(Stream.of(names).map(String::valueOf).toList());
            lastNames = names;
        }
        Object[] values = members.values().toArray();
        String[] cells = new String[values.length];
        for (int column : layout.values()) {
            if (column < cells.length) {
                cells[column] = JsonValues.toCell(values[column]);
            }
        }
        return Columns.pick(layout, Arrays.asList(cells), new Place(name, line, null));
    }

    private final class Document implements Rows {
        private final JsonParser json;

        /** Whether there was an array of rows, even an empty one, or an object with a URL. */
        private boolean found;

        Document(Reader text) {
            json = JsonValues.tolerantParser(text);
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
                if (!found) {
                    throw Failure.badInput(name
                            + " holds no list of pages. Make it an array of rows, or put that array under one of the names "
                            + String.join(", ", new TreeSet<>(WRAPPERS)) + ".");
                }
                return null;
            } catch (JacksonException e) {
                if (e.getCause() instanceof IOException cause) {
                    throw new UncheckedIOException(cause);
                }
                throw Failure.badInput(name + ":" + json.currentLocation().getLineNr()
                        + ": this is not JSON, or is cut short: " + problemOf(e));
            }
        }

        private @Nullable Row step(JsonToken token, long line) {
            boolean atRoot = token.isStructStart() && json.streamReadContext().getNestingDepth() == 1;
            if (token == JsonToken.PROPERTY_NAME) {
                // This is the rest of a wrapper, which may hold further rows.
                String member = json.currentName();
                json.nextToken();
                if (!enters(member, true)) {
                    json.skipChildren();
                }
                return null;
            }
            if (token.isStructEnd() || (atRoot && token == JsonToken.START_ARRAY)) {
                found |= atRoot;
                return null;
            }
            return atRoot ? rootObject(line) : rowOf(JsonValues.read(json), line);
        }

        /** Tells whether the member whose value starts here is the array of rows, or may lead to it. */
        private boolean enters(String member, boolean evenAnObject) {
            boolean wrapper = WRAPPERS.contains(member.toLowerCase(Locale.ROOT));
            boolean rows = json.hasToken(JsonToken.START_ARRAY) && (wrapper || member.equals("url"));
            found |= rows;
            return rows || (wrapper && evenAnObject && json.hasToken(JsonToken.START_OBJECT));
        }

        /** Returns the object as a row, or null on having stepped into what it wraps. */
        private @Nullable Row rootObject(long line) {
            Map<String, Object> members = new LinkedHashMap<>();
            for (String member = json.nextName(); member != null; member = json.nextName()) {
                if (json.nextToken().isStructStart()) {
                    if (enters(member, !found && !columns.isHeader(List.copyOf(members.keySet())))) {
                        return null;
                    }
                    if (!columns.under(List.of(member)).containsValue(0)) {
                        json.skipChildren();
                        continue;
                    }
                }
                Object value = JsonValues.read(json);
                if (value != null) {
                    members.put(member, value);
                }
            }
            Row row = rowOf(members, line);
            found |= !row.get(Field.URL).isEmpty();
            return row;
        }
    }
}
