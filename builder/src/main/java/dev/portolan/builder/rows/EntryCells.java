package dev.portolan.builder.rows;

import dev.portolan.protocol.entry.Entry;
import java.util.ArrayList;
import java.util.HashMap;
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
        return switch (column) {
            case "priority" -> JsonValues.decimal((Double) value);
            case "images" -> ((List<?>) value).stream().map(String::valueOf).collect(Collectors.joining(" "));
            case "videos", "news", "alternates" -> JsonValues.toText(value);
            default -> value.toString();
        };
    }

    /**
     * Reads cells in the order of {@link #COLUMNS}. Empty ones, and any missing at the end, are absent values.
     *
     * @throws IllegalArgumentException naming the column that is wrong
     */
    public static Entry fromCells(List<String> cells) {
        Map<String, Object> object = new HashMap<>();
        for (int i = 0; i < Math.min(cells.size(), COLUMNS.size()); i++) {
            String cell = FormulaGuard.unguard(cells.get(i)).strip();
            try {
                if (!cell.isEmpty()) {
                    object.put(COLUMNS.get(i), fromCell(COLUMNS.get(i), cell));
                }
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(COLUMNS.get(i) + ": " + e.getMessage(), e);
            }
        }
        return EntryJson.fromObject(object);
    }

    private static Object fromCell(String column, String cell) {
        return switch (column) {
            case "images" -> List.of(cell.split("\\s+", -1));
            case "priority", "videos", "news", "alternates" -> JsonValues.parse(cell);
            default -> cell;
        };
    }
}
