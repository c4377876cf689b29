package dev.portolan.builder.rows;

import dev.portolan.protocol.entry.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * An entry as the cells of a table. Images are URLs with spaces between them. Videos, news and alternates are the JSON
 * of {@link EntryJson}. No cell is a formula.
 */
public final class EntryCells {
    public static final List<String> COLUMNS =
            List.of("url", "lastmod", "changefreq", "priority", "images", "videos", "news", "alternates");

    private EntryCells() {}

    /** Returns one cell for each of {@link #COLUMNS}. */
    public static List<String> toCells(Entry entry) {
        Map<String, Object> object = EntryJson.toObject(entry);
        List<String> cells = new ArrayList<>(COLUMNS.size());
        for (String column : COLUMNS) {
            Object value = object.get(column);
            cells.add(value == null ? "" : FormulaGuard.guard(toCell(column, value)));
        }
        return cells;
    }

    private static String toCell(String column, Object value) {
        return column.equals("images")
                ? ((List<?>) value).stream().map(String::valueOf).collect(Collectors.joining(" "))
                : JsonValues.toCell(value);
    }
}
