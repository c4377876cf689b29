package dev.portolan.cli.config;

import dev.portolan.builder.failure.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One table of a settings file. Its errors name the file and, where the key can be found, the line. */
record Table(Path file, String text, Map<?, ?> values) {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{([A-Za-z_]\\w*)}");

    List<String> keys() {
        return values.keySet().stream().map(String::valueOf).toList();
    }

    /** Returns a key's value as a list, which one value by itself is too. */
    List<?> items(String key) {
        Object value = values.get(key);
        return value == null ? List.of() : value instanceof List<?> list ? list : List.of(value);
    }

    List<Table> tables(String key, String example) {
        return items(key).stream()
                .map(item -> {
                    if (item instanceof Map<?, ?> members) {
                        return new Table(file, text, members);
                    }
                    throw wrong(key, "must be a table, as in " + example);
                })
                .toList();
    }

    /** Returns a key's values as text, with each <code>${NAME}</code> replaced by that environment variable. */
    List<String> texts(String key) {
        List<String> texts = new ArrayList<>();
        for (Object item : items(key)) {
            if (item instanceof Map<?, ?> || item instanceof List<?> || item instanceof Boolean) {
                throw wrong(key, "must be text or a number");
            }
            texts.add(VARIABLE.matcher(item.toString())
                    .replaceAll(name -> Matcher.quoteReplacement(variable(key, name.group(1)))));
        }
        return texts;
    }

    Optional<String> text(String key) {
        List<String> texts = texts(key);
        if (texts.size() > 1) {
            throw wrong(key, "takes one value, not a list");
        }
        return texts.stream().findFirst();
    }

    private String variable(String key, String name) {
        String value = System.getenv(name);
        if (value == null) {
            throw wrong(key, "names the environment variable " + name + ", which is not set");
        }
        return value;
    }

    /** Reads a path as relative to the file. */
    Path path(String value) {
        return value.startsWith("~/")
                ? Path.of(System.getProperty("user.home"), value.substring(2))
                : file.resolveSibling(value);
    }

    /** Fails on the first key that is not among these, and suggests the nearest of them or of those that belong elsewhere. */
    void allowOnly(List<String> known, List<String> topLevel) {
        for (String key : keys()) {
            if (!known.contains(key)) {
                throw wrong(
                        key,
                        topLevel.contains(key)
                                ? "must stand above the first [table]"
                                : "is an unknown key. "
                                        + nearest(key, known)
                                                .map(near -> "Did you mean '" + near + "'?")
                                                .orElse("The keys are " + String.join(", ", known)));
            }
        }
    }

    private static Optional<String> nearest(String key, List<String> known) {
        String typed = key.toLowerCase(Locale.ROOT).replace('_', '-');
        return known.stream()
                .filter(each -> distance(typed, each) <= Math.max(2, typed.length() / 3)
                        || each.contains(typed)
                        || typed.contains(each))
                .min(Comparator.comparingInt(each -> distance(typed, each)));
    }

    /** Counts the characters to add, drop or change. */
    private static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j < row.length; j++) {
                int changed = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(changed, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }

    String placeOf(String key) {
        Matcher line = Pattern.compile("(?m)^[ \\t\\[\"']*" + Pattern.quote(key) + "[\"']?[ \\t]*[=\\].]")
                .matcher(text);
        return file + (line.find() ? ":" + text.substring(0, line.end()).lines().count() : "") + ": '" + key + "'";
    }

    Failure wrong(String key, String problem) {
        return Failure.badInput(placeOf(key) + " " + problem + (problem.endsWith("?") ? "" : "."));
    }
}
