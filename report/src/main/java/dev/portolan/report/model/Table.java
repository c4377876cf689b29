package dev.portolan.report.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rows of values, the most important first.
 *
 * @param id its stable name within the report, and that of its CSV file
 * @param title what it is called
 * @param note what it shows, or ""
 * @param whenEmpty what to say in place of no rows
 * @param columns what each value of a row is
 * @param rows all of them, however many
 */
public record Table(
        String id, String title, String note, String whenEmpty, List<Column> columns, Rows<List<@Nullable Object>> rows)
        implements Block {
    /** One column; its {@code key} is its stable name in JSON and CSV. */
    public record Column(String key, String label, Format format) {}

    /** Starts a table that has one row for each item. */
    public static <T> Builder<T> of(String id, String title, Rows<T> items) {
        return new Builder<>(id, title, items);
    }

    /** Returns the same table with other rows. */
    public Table with(Rows<List<@Nullable Object>> others) {
        return new Table(id, title, note, whenEmpty, columns, others);
    }

    /** Returns each row as its values by their columns' keys. */
    public Rows<Map<String, @Nullable Object>> namedRows() {
        return rows.map(values -> {
            Map<String, @Nullable Object> row = new LinkedHashMap<>();
            for (int i = 0; i < values.size(); i++) {
                row.put(columns.get(i).key(), values.get(i));
            }
            return row;
        });
    }

    /** Gives one of an item's values. */
    @FunctionalInterface
    public interface Cell<T> {
        @Nullable
        Object of(T item);
    }

    /** Takes the columns from left to right. */
    public static final class Builder<T> {
        private final String id;
        private final String title;
        private final Rows<T> items;
        private final List<Column> columns = new ArrayList<>();
        private final List<Cell<T>> cells = new ArrayList<>();
        private String note = "";
        private String whenEmpty = "None.";

        private Builder(String id, String title, Rows<T> items) {
            this.id = id;
            this.title = title;
            this.items = items;
        }

        public Builder<T> note(String note) {
            this.note = note;
            return this;
        }

        public Builder<T> whenEmpty(String whenEmpty) {
            this.whenEmpty = whenEmpty;
            return this;
        }

        public Builder<T> column(String key, String label, Format format, Cell<T> cell) {
            columns.add(new Column(key, label, format));
            cells.add(cell);
            return this;
        }

        public Builder<T> text(String key, String label, Cell<T> cell) {
            return column(key, label, Format.TEXT, cell);
        }

        public Builder<T> count(String key, String label, Cell<T> cell) {
            return column(key, label, Format.COUNT, cell);
        }

        /** Adds the column that says which address a row is about. */
        public Builder<T> url(String label, Cell<T> cell) {
            return column("url", label, Format.ADDRESS, cell);
        }

        public Table build() {
            return new Table(id, title, note, whenEmpty, List.copyOf(columns), items.map(item -> {
                List<@Nullable Object> row = new ArrayList<>(cells.size());
                for (Cell<T> cell : cells) {
                    row.add(cell.of(item));
                }
                return row;
            }));
        }

        public Block.Chart chart() {
            return new Block.Chart(build());
        }
    }
}
