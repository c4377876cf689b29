package dev.portolan.builder.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * One object in a page's JSON-LD.
 *
 * @param properties each property's values: texts, and objects of this type
 */
record JsonLd(Map<String, List<Object>> properties) {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    /** What these hold is about other pages, or about this page's comments. */
    private static final Set<String> ELSEWHERE = Set.of(
            "itemListElement", "isRelatedTo", "isSimilarTo", "isPartOf", "comment", "review", "blogPost", "citation");

    /** Returns the objects at the top of a script and in its graph; none if it is not JSON, as search engines see it. */
    static List<JsonLd> parse(String script) {
        List<Object> values = new ArrayList<>();
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), script)) {
            read(parser, parser.nextToken(), values);
        } catch (JacksonException e) {
            return List.of();
        }
        return objectsIn(values)
                .flatMap(top -> Stream.of(Stream.of(top), top.objects("@graph"), top.objects("mainEntity"))
                        .flatMap(each -> each))
                .toList();
    }

    private static void read(JsonParser parser, @Nullable JsonToken token, List<Object> into) {
        if (token == JsonToken.START_ARRAY) {
            for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                read(parser, next, into);
            }
        } else if (token == JsonToken.START_OBJECT) {
            Map<String, List<Object>> properties = new TreeMap<>();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                read(parser, parser.nextToken(), properties.computeIfAbsent(name, first -> new ArrayList<>()));
            }
            into.add(new JsonLd(properties));
        } else if (token != null && token != JsonToken.VALUE_NULL) {
            into.add(parser.getString());
        }
    }

    /** Tells whether one of its types ends in this name: "Article" also finds a NewsArticle. */
    boolean isA(String type) {
        return properties.getOrDefault("@type", List.of()).stream()
                .anyMatch(value -> value.toString().endsWith(type));
    }

    /** Returns a property's first text, or the name or address of its first object, or "". */
    String text(String property) {
        Object value = properties.getOrDefault(property, List.of()).stream()
                .findFirst()
                .orElse("");
        return value instanceof JsonLd object
                ? Stream.of(
                                "@value",
                                property.endsWith("Url") || property.equals("thumbnail") ? "url" : "name",
                                "contentUrl")
                        .map(object::text)
                        .filter(text -> !text.isEmpty())
                        .findFirst()
                        .orElse("")
                : Text.fold(value.toString());
    }

    Stream<JsonLd> objects(String property) {
        return objectsIn(properties.getOrDefault(property, List.of()));
    }

    /** Returns this object and all within it that describe this page. */
    Stream<JsonLd> withParts() {
        return Stream.concat(
                Stream.of(this),
                properties.keySet().stream()
                        .filter(name ->
                                !ELSEWHERE.contains(name) && !name.equals("@graph") && !name.equals("mainEntity"))
                        .flatMap(this::objects)
                        .flatMap(JsonLd::withParts));
    }

    private static Stream<JsonLd> objectsIn(List<Object> values) {
        return values.stream().filter(JsonLd.class::isInstance).map(JsonLd.class::cast);
    }
}
