package dev.portolan.builder.source.list;

import dev.portolan.builder.settings.Listener;
import dev.portolan.protocol.fields.Field;
import dev.portolan.protocol.fields.Padding;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.text.Lines;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A plain list: a URL on each line, perhaps with {@code lastmod=... changefreq=... priority=...} or a comment behind it. */
final class TextRecords implements Records {
    private static final Pattern NAMED_VALUE = Pattern.compile("(?i)\\s(lastmod|changefreq|priority|title) ?=");
    private static final Pattern BEFORE_A_NAME = Pattern.compile("\\s(?=\\w{1,20} ?=)");
    private static final Pattern COMMENT = Pattern.compile("\\s#");
    private static final Pattern BARE_DATE = Pattern.compile("\\s\\d{4}-\\d\\d-\\d\\d(T\\S+)?(\\s|$)");

    private static final Pattern BULLET = Pattern.compile("(?:[-*+\u2022]|\\d++[.)])\\s++(?=/|https?://)");
    private static final int MAX_REMEMBERED = 100;

    /** The place among a row's cells for each name that was met, or 0 if it has none. */
    private final Map<String, Integer> places = new HashMap<>();

    private final String name;
    private final Lines lines;
    private final Listener listener;

    TextRecords(String name, Reader text, Listener listener) {
        this.name = name;
        this.lines = new Lines(text);
        this.listener = listener;
    }

    static boolean hasNamedValues(String line) {
        return NAMED_VALUE.matcher(line).find();
    }

    /** Takes padding and the quotes of a CSV cell away. */
    private static String unquote(String cell) {
        String text = Padding.strip(cell);
        return text.length() > 1 && text.startsWith("\"") && text.endsWith("\"")
                ? text.substring(1, text.length() - 1).replace("\"\"", "\"")
                : text;
    }

    @Override
    public @Nullable Cells next() throws IOException {
        String line = lines.next();
        if (line == null) {
            return null;
        }
        String text = unquote(line);
        if (firstBlank(text) < 0 || text.startsWith("#")) {
            return new Cells(lines.number(), List.of(text));
        }
        Matcher bullet = BULLET.matcher(text);
        text = bullet.lookingAt() ? text.substring(bullet.end()) : text;
        text = text.indexOf('#') < 0 ? text : COMMENT.split(text, 2)[0].strip();
        int blank = firstBlank(text);
        return new Cells(
                lines.number(), blank < 0 ? List.of(text) : split(text.substring(0, blank), text.substring(blank)));
    }

    private static int firstBlank(String text) {
        int space = text.indexOf(' ');
        int tab = text.indexOf('\t');
        return space < 0 || tab < 0 ? Math.max(space, tab) : Math.min(space, tab);
    }

    /** Takes a line's first word and the rest, which may still be part of the URL. */
    private List<String> split(String first, String rest) {
        if (!hasNamedValues(rest)) {
            return BARE_DATE.matcher(" " + rest.strip()).lookingAt()
                    ? List.of((first + rest).split("\\s+", 5))
                    : List.of(first + rest);
        }
        String[] parts = BEFORE_A_NAME.split(rest, -1);
        List<String> cells = new ArrayList<>(List.of(first + parts[0], "", "", "", ""));
        for (String part : List.of(parts).subList(1, parts.length)) {
            String[] sides = part.split("=", 2);
            if (places.size() > MAX_REMEMBERED) {
                places.clear();
            }
            int at = places.computeIfAbsent(
                    sides[0], key -> Field.ofHeader(key).map(Field.ALL::indexOf).orElse(0));
            if (at == 0 || at >= cells.size()) {
                listener.warn(name + ":" + lines.number() + ": dropped " + Finding.quote(part.strip())
                        + "; only lastmod, changefreq, priority and title are known");
            } else {
                cells.set(at, unquote(sides[1]));
            }
        }
        return cells;
    }
}
