package dev.portolan.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.rows.JsonValues;
import dev.portolan.protocol.Needs;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds requests and answers to Google's own description of the Search Console API. */
final class DiscoveryDocument {
    /** A method of the API, and the decoded values of its path's parameters. */
    record Method(Map<?, ?> description, List<String> arguments) {}

    private final Map<?, ?> document;

    DiscoveryDocument() throws IOException {
        document = (Map<?, ?>) JsonValues.parse(Files.readString(Needs.data("google/searchconsole.v1.json")));
    }

    /** Finds the method that a request calls, and checks its parameters and its body. */
    Method check(FakeService.Call call) {
        for (Map<?, ?> method : methodsIn(document).toList()) {
            Matcher path = Pattern.compile("/" + ((String) method.get("path")).replaceAll("\\{\\w+}", "([^/:]+)"))
                    .matcher(call.path());
            if (method.get("httpMethod").equals(call.method()) && path.matches()) {
                assertThat(call.query().keySet()).allMatch(((Map<?, ?>) method.get("parameters"))::containsKey);
                if (method.get("request") instanceof Map<?, ?> schema) {
                    conform(call.json(), schema);
                } else {
                    assertThat(call.body()).isEmpty();
                }
                return new Method(
                        method,
                        IntStream.rangeClosed(1, path.groupCount())
                                .mapToObj(i -> URLDecoder.decode(path.group(i), UTF_8))
                                .toList());
            }
        }
        throw new AssertionError("no such method: " + call.method() + " " + call.path());
    }

    private static Stream<Map<?, ?>> methodsIn(Map<?, ?> resource) {
        return Stream.concat(
                children(resource, "methods"), children(resource, "resources").flatMap(DiscoveryDocument::methodsIn));
    }

    private static Stream<Map<?, ?>> children(Map<?, ?> parent, String name) {
        return parent.get(name) instanceof Map<?, ?> all
                ? all.values().stream().map(child -> (Map<?, ?>) child)
                : Stream.empty();
    }

    /** The document spells enums as BY_PAGE, and the service also as byPage. */
    void conform(Object value, Map<?, ?> schema) {
        if (schema.get("$ref") instanceof String name) {
            conform(value, (Map<?, ?>) ((Map<?, ?>) document.get("schemas")).get(name));
            return;
        }
        switch ((String) schema.get("type")) {
            case "object" ->
                ((Map<?, ?>) value).forEach((name, member) -> {
                    Map<?, ?> property = (Map<?, ?>) ((Map<?, ?>) schema.get("properties")).get(name);
                    assertThat(property).as("the schema of " + name).isNotNull();
                    conform(member, property);
                });
            case "array" -> ((List<?>) value).forEach(item -> conform(item, (Map<?, ?>) schema.get("items")));
            case "integer" -> assertThat(value).isInstanceOf(Integer.class);
            case "number" -> assertThat(value).isInstanceOf(Number.class);
            case "boolean" -> assertThat(value).isInstanceOf(Boolean.class);
            default -> assertThat(value).isInstanceOf(String.class);
        }
        if (schema.get("enum") instanceof List<?> allowed) {
            assertThat(((String) value).replaceAll("([a-z])([A-Z])", "$1_$2").toUpperCase(Locale.ROOT))
                    .isIn(allowed);
        }
    }
}
