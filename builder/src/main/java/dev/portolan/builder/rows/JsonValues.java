package dev.portolan.builder.rows;

import java.io.Reader;
import java.io.StringWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** JSON as plain maps, lists, strings, numbers and booleans. A null member is the same as none. */
public final class JsonValues {
    private static final JsonFactory FACTORY = new JsonFactory();

    /** Takes what people and Python write, where its meaning is plain. */
    private static final JsonFactory TOLERANT = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_YAML_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private JsonValues() {}

    /** Returns a parser that also takes comments, trailing commas and NaN. */
    public static JsonParser tolerantParser(Reader text) {
        return TOLERANT.createParser(ObjectReadContext.empty(), text);
    }

    /** Likewise for one line, which may end in the comma of an array around it. */
    public static JsonParser tolerantParser(String line) {
        return TOLERANT.createParser(
                ObjectReadContext.empty(), line.endsWith(",") ? line.substring(0, line.length() - 1) : line);
    }

    /** Returns the value as a table's cell: JSON for a map or a list, and otherwise its bare text. */
    public static String toCell(Object value) {
        if (value instanceof Map || value instanceof List) {
            return toText(value);
        }
        return value instanceof Double number ? decimal(number) : value.toString();
    }

    /** Returns the value as JSON on one line. What is no map, list, number or boolean is written as its text. */
    public static String toText(Object value) {
        StringWriter text = new StringWriter();
        write(value, text);
        return text.toString();
    }

    /** Writes the value as {@link #toText} does, and leaves the writer open. A stream is an array that is never held whole. */
    public static void write(Object value, Writer out) {
        try (JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), out)) {
            write(value, json.configure(StreamWriteFeature.AUTO_CLOSE_TARGET, false));
        }
    }

    private static void write(@Nullable Object value, JsonGenerator json) {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Map<?, ?> members) {
            json.writeStartObject();
            members.forEach((name, member) -> write(member, json.writeName(String.valueOf(name))));
            json.writeEndObject();
        } else if (value instanceof List<?> items) {
            write(items.stream(), json);
        } else if (value instanceof Stream<?> items) {
            json.writeStartArray();
            items.forEachOrdered(item -> write(item, json));
            json.writeEndArray();
        } else if (value instanceof Double number) {
            json.writeNumber(decimal(number));
        } else if (value instanceof Number number) {
            json.writeNumber(number.longValue());
        } else if (value instanceof Boolean truth) {
            json.writeBoolean(truth);
        } else {
            json.writeString(value.toString());
        }
    }

    /** Writes a number without an exponent. */
    private static String decimal(double number) {
        String text = Double.toString(number);
        return text.indexOf('E') < 0
                ? text
                : new BigDecimal(text).stripTrailingZeros().toPlainString();
    }

    /**
     * Parses one value.
     *
     * @throws IllegalArgumentException if the text is not JSON
     */
    public static Object parse(String text) {
        try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            Object value = json.nextToken() == null ? null : read(json);
            if (value == null || json.nextToken() != null) {
                throw new IllegalArgumentException("not one JSON value");
            }
            return value;
        } catch (JacksonException e) {
            throw new IllegalArgumentException("not JSON: " + e.getOriginalMessage(), e);
        }
    }

    /** Reads the value that starts at the parser's current token. */
    public static @Nullable Object read(JsonParser json) {
        return switch (json.currentToken()) {
            case START_OBJECT -> {
                Map<String, Object> members = new LinkedHashMap<>();
                for (String name = json.nextName(); name != null; name = json.nextName()) {
                    json.nextToken();
                    Object member = read(json);
                    if (member != null) {
                        members.put(name, member);
                    }
                }
                yield members;
            }
            case START_ARRAY -> {
                List<Object> items = new ArrayList<>();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    Optional.ofNullable(read(json)).ifPresent(items::add);
                }
                yield items;
            }
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> json.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
            case VALUE_NULL -> null;
            default -> json.getString();
        };
    }
}
