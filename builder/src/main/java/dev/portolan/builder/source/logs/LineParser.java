package dev.portolan.builder.source.logs;

import dev.portolan.builder.rows.JsonValues;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the lines of one file. Each line shows its own format, so a log whose format was changed midway reads whole. */
final class LineParser {
    private static final String FIELDS = "#Fields:";

    /** The columns of a W3C log, as its last directive set them. */
    private final Map<String, Integer> columns = new HashMap<>();

    private int columnCount;

    /** Takes in a line that is blank or a directive, and tells whether it was one. */
    boolean passesOver(String line) {
        if (line.startsWith(FIELDS)) {
            String[] names = line.substring(FIELDS.length())
                    .strip()
                    .toLowerCase(Locale.ROOT)
                    .split("\\s+", -1);
            columns.clear();
            columnCount = names.length;
            for (int i = 0; i < names.length; i++) {
                columns.put(names[i], i);
            }
        }
        return line.startsWith("#") || line.isBlank();
    }

    /** Returns null for a line in no known format. */
    @Nullable
    LogLine parse(String line) {
        if (line.startsWith("{")) {
            return json(line);
        }
        LogLine parsed = columnCount > 0 ? w3c(line) : null;
        parsed = parsed != null ? parsed : CommonFormat.parse(line);
        return parsed != null ? parsed : BalancerFormat.parse(line);
    }

    private @Nullable LogLine w3c(String line) {
        List<String> values = line.indexOf('\t') >= 0 ? Arrays.asList(line.split("\t", -1)) : Quoted.split(line);
        return values.size() < columnCount
                ? null
                : new NamedFields(name -> {
                            Integer column = columns.get(name);
                            return column == null ? null : values.get(column);
                        })
                        .toLine();
    }

    private static @Nullable LogLine json(String line) {
        Map<String, String> fields = new HashMap<>();
        try {
            // Without escape=json, nginx writes bytes as \xHH.
            flatten(
                    "",
                    JsonValues.parse(
                            line.contains("\\x") ? line.replace("\\\\", "%5C").replace("\\x", "%") : line),
                    fields);
        } catch (IllegalArgumentException notJson) {
            return null;
        }
        return new NamedFields(fields::get).toLine();
    }

    private static void flatten(String name, Object value, Map<String, String> fields) {
        if (value instanceof Map<?, ?> members) {
            members.forEach((key, member) -> flatten(
                    (name.isEmpty() ? "" : name + ".") + String.valueOf(key).toLowerCase(Locale.ROOT), member, fields));
        } else if (value instanceof List<?> items) {
            items.stream().findFirst().ifPresent(first -> flatten(name, first, fields));
        } else {
            fields.put(name, value.toString());
        }
    }
}
