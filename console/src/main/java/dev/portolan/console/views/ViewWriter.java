package dev.portolan.console.views;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.portolan.builder.rows.JsonValues;
import dev.portolan.builder.state.Database;
import dev.portolan.protocol.sort.Background;
import dev.portolan.report.model.Block;
import dev.portolan.report.model.Format;
import dev.portolan.report.model.Table;
import dev.portolan.report.model.View;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Stores views with all their rows. Readers see the earlier ones until the new ones are whole. */
public final class ViewWriter {
    static final Database.Schema SCHEMA = new Database.Schema(0x50544C56, ViewWriter.class, List.of("001-views.sql"));
    static final int CHUNK_ROWS = 250;

    private final Database database;
    private final UnaryOperator<String> censor;
    private final Set<String> written = new HashSet<>();

    private ViewWriter(Database database, UnaryOperator<String> censor) {
        this.database = database;
        this.censor = censor;
    }

    /** Replaces the file's views. Their rows' text, notes and advice go through {@code censor}. */
    public static void save(Path file, List<View> views, UnaryOperator<String> censor) throws IOException {
        Files.createDirectories(requireNonNull(file.getParent()));
        try (Database database = Database.open(file, SCHEMA, false)) {
            List.of("views", "tables", "texts", "cells").forEach(table -> database.update("DELETE FROM " + table));
            ViewWriter writer = new ViewWriter(database, censor);
            for (View view : views) {
                database.update(
                        "INSERT INTO views VALUES (?, ?)",
                        view.id(),
                        JsonValues.toText(Map.of(
                                "title",
                                view.title(),
                                "lead",
                                view.lead(),
                                "blocks",
                                view.blocks().stream().map(writer::outline).toList())));
            }
            database.commit();
        }
    }

    private Map<String, Object> outline(Block block) {
        if (block instanceof Block.Figures row) {
            return Map.of(
                    "kind",
                    "figures",
                    "items",
                    row.figures().stream()
                            .map(figure -> Map.of(
                                    "key",
                                    figure.key(),
                                    "label",
                                    figure.label(),
                                    "format",
                                    figure.format().name(),
                                    "value",
                                    Cells.encode(figure.value()),
                                    "alarming",
                                    figure.alarming()))
                            .toList());
        } else if (block instanceof Block.Notice notice) {
            return Map.of(
                    "kind", "notice", "title", notice.title(), "text", notice.text(), "commands", notice.commands());
        } else if (block instanceof Block.Chart chart) {
            return Map.of("kind", "chart", "table", store(chart.data()));
        } else if (block instanceof Block.AdviceList list) {
            return Map.of(
                    "kind",
                    "advice",
                    "title",
                    list.title(),
                    "brief",
                    list.brief(),
                    "items",
                    list.items().stream()
                            .map(advice -> Map.of(
                                    "code",
                                    advice.code(),
                                    "severity",
                                    advice.severity().name(),
                                    "title",
                                    advice.title(),
                                    "why",
                                    advice.why(),
                                    "how",
                                    censor.apply(advice.how()),
                                    "importance",
                                    advice.importance(),
                                    "table",
                                    store(advice.table())))
                            .toList());
        }
        return Map.of("kind", "table", "table", store((Table) block));
    }

    private String store(Table table) {
        if (written.add(table.id())) {
            Chunker chunker = new Chunker(table);
            table.rows().all().forEachOrdered(chunker::add);
            chunker.flush();
            database.update(
                    "INSERT INTO tables VALUES (?, ?)",
                    table.id(),
                    JsonValues.toText(Map.of(
                            "title",
                            table.title(),
                            "note",
                            censor.apply(table.note()),
                            "whenEmpty",
                            table.whenEmpty(),
                            "size",
                            chunker.size,
                            "columns",
                            table.columns().stream()
                                    .map(column -> Map.of(
                                            "key",
                                            column.key(),
                                            "label",
                                            column.label(),
                                            "format",
                                            column.format().name()))
                                    .toList())));
        }
        return table.id();
    }

    private final class Chunker {
        private final Table table;
        private final List<List<String>> rows = new ArrayList<>();
        private final StringBuilder lines = new StringBuilder();
        private long size;

        Chunker(Table table) {
            this.table = table;
        }

        void add(List<@Nullable Object> row) {
            List<String> cells = new ArrayList<>(row.size());
            for (int i = 0; i < row.size(); i++) {
                Format format = table.columns().get(i).format();
                Object value =
                        format == Format.TEXT && row.get(i) instanceof String text ? censor.apply(text) : row.get(i);
                cells.add(Cells.encode(value));
                if (value != null && (format == Format.STATUS || (!format.isNumber() && format != Format.TIME))) {
                    lines.append(Cells.searchable(value.toString())).append('\t');
                }
            }
            lines.append('\n');
            rows.add(cells);
            if (++size % CHUNK_ROWS == 0) {
                flush();
            }
        }

        void flush() {
            if (Thread.currentThread().isInterrupted()) {
                throw new UncheckedIOException(Background.interrupted());
            }
            if (!rows.isEmpty()) {
                long chunk = (size - 1) / CHUNK_ROWS;
                database.update(
                        "INSERT INTO texts VALUES (?, ?, ?)",
                        table.id(),
                        chunk,
                        lines.toString().getBytes(UTF_8));
                database.update("INSERT INTO cells VALUES (?, ?, ?)", table.id(), chunk, JsonValues.toText(rows));
                rows.clear();
                lines.setLength(0);
            }
        }
    }
}
