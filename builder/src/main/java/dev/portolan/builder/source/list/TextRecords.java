package dev.portolan.builder.source.list;

import dev.portolan.builder.input.Lines;
import dev.portolan.builder.settings.Listener;
import dev.portolan.protocol.fields.Field;
import dev.portolan.protocol.fields.Padding;
import dev.portolan.protocol.finding.Finding;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A plain list: a URL on each line, perhaps with {@code lastmod=... changefreq=... priority=...} or a comment behind it. */
final class TextRecords implements Records {
    private static final Pattern NAMED_VALUE = Pattern.compile("(?i)\\s(lastmod|changefreq|priority|title) ?=");
    private static final Pattern BEFORE_A_NAME = Pattern.compile("\\s(?=\\w{1,20} ?=)");
    private static final Pattern COMMENT = Pattern.compile("\\s#");
    private static final Pattern BARE_DATE = Pattern.compile("\\s\\d{4}-\\d\\d-\\d\\d(T\\S+)?(\\s|$)");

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
    static String unquote(String cell) {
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
        boolean simple = (text.indexOf(' ') < 0 && text.indexOf('\t') < 0) || text.startsWith("#");
        return new Cells(lines.number(), simple ? List.of(text) : split(COMMENT.split(text, 2)[0].strip()));
    }

    private List<String> split(String text) {
        if (!hasNamedValues(text)) {
            Matcher date = BARE_DATE.matcher(text);
            return date.find()
                            && text.indexOf(' ')
                                    >= text.substring(0, date.start())
                                            .stripTrailing()
                                            .length()
                    ? List.of(text.split("\\s+", 5))
                    : List.of(text);
        }
        String[] parts = BEFORE_A_NAME.split(text, -1);
        List<String> cells = new ArrayList<>(List.of(parts[0], "", "", "", ""));
        for (String part : List.of(parts).subList(1, parts.length)) {
            String[] sides = part.split("=", 2);
            int at = Field.ofHeader(sides[0]).map(Field.ALL::indexOf).orElse(0);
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
