package dev.portolan.console.views;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.portolan.builder.rows.Json;
import dev.portolan.builder.state.Database;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.model.Advice;
import dev.portolan.report.model.Block;
import dev.portolan.report.model.Figure;
import dev.portolan.report.model.Format;
import dev.portolan.report.model.Rows;
import dev.portolan.report.model.Table;
import dev.portolan.report.model.View;
import java.io.Closeable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads what {@link ViewWriter} stored, for one thread. Rows are read as they are used, so it must stay open. */
public final class StoredViews implements Closeable {
    private final Database database;
    private List<Json> chunk = List.of();
    private String chunkName = "";

    private StoredViews(Database database) {
        this.database = database;
    }

    /** Opens a file; empty if no views were ever stored there. */
    public static Optional<StoredViews> open(Path file) {
        if (Files.notExists(file)) {
            return Optional.empty();
        }
        Database database = Database.open(file, ViewWriter.SCHEMA, true);
        if (database.number("SELECT count(*) FROM views") == 0) {
            database.close();
            return Optional.empty();
        }
        return Optional.of(new StoredViews(database));
    }

    public Optional<View> view(String id) {
        return json("views", id)
                .map(json -> new View(
                        id,
                        json.get("title").text(),
                        json.get("lead").text(),
                        json.get("blocks").items().stream().map(this::block).toList()));
    }

    public Optional<Table> table(String id) {
        return json("tables", id).map(json -> {
            long size = json.get("size").count();
            return new Table(
                    id,
                    json.get("title").text(),
                    json.get("note").text(),
                    json.get("whenEmpty").text(),
                    json.get("columns").items().stream()
                            .map(column -> new Table.Column(
                                    column.get("key").text(),
                                    column.get("label").text(),
                                    Format.valueOf(column.get("format").text())))
                            .toList(),
                    new Rows<>(size, first -> LongStream.range(first, size).mapToObj(position -> row(id, position))));
        });
    }

    /** Returns the rows of a stored table in whose words or addresses the text occurs, in any letter case. */
    public Table search(Table table, String text) {
        if (text.isBlank()) {
            return table;
        }
        // Bytes are compared as they are stored, which spares decoding a million lines.
        String wanted = new String(Cells.searchable(text.strip()).getBytes(UTF_8), ISO_8859_1);
        IntStream.Builder found = IntStream.builder();
        database.forEach(
                "SELECT chunk, lines FROM texts WHERE table_id = ? ORDER BY chunk",
                row -> Map.entry(row.getInt(1), new String(row.getBytes(2), ISO_8859_1)),
                entry -> {
                    String lines = entry.getValue();
                    int position = entry.getKey() * ViewWriter.CHUNK_ROWS;
                    int start = 0;
                    for (int match = lines.indexOf(wanted); match >= 0; match = lines.indexOf(wanted, start)) {
                        for (; start <= match; position++) {
                            start = lines.indexOf('\n', start) + 1;
                        }
                        found.add(position - 1);
                    }
                },
                table.id());
        return new Table(
                table.id(),
                table.title(),
                table.note(),
                "No row matches.",
                table.columns(),
                Rows.of(found.build().toArray()).map(position -> row(table.id(), position)));
    }

    private List<@Nullable Object> row(String table, long position) {
        long number = position / ViewWriter.CHUNK_ROWS;
        if (!chunkName.equals(table + " " + number)) {
            chunk = Json.parse(database.first(
                                    "SELECT json FROM cells WHERE table_id = ? AND chunk = ?",
                                    row -> row.getString(1),
                                    table,
                                    number)
                            .orElseThrow())
                    .items();
            chunkName = table + " " + number;
        }
        List<@Nullable Object> values = new ArrayList<>();
        chunk.get((int) (position % ViewWriter.CHUNK_ROWS))
                .items()
                .forEach(cell -> values.add(Cells.decode(cell.text())));
        return values;
    }

    private Block block(Json json) {
        List<Json> items = json.get("items").items();
        return switch (json.get("kind").text()) {
            case "figures" ->
                new Block.Figures(items.stream()
                        .map(item -> new Figure(
                                item.get("key").text(),
                                item.get("label").text(),
                                Format.valueOf(item.get("format").text()),
                                Cells.decode(item.get("value").text()),
                                item.get("alarming").isTrue()))
                        .toList());
            case "notice" ->
                new Block.Notice(
                        json.get("title").text(),
                        json.get("text").text(),
                        json.get("commands").items().stream().map(Json::text).toList());
            case "chart" -> new Block.Chart(tableOf(json));
            case "advice" ->
                new Block.AdviceList(
                        json.get("title").text(),
                        items.stream().map(this::advice).toList(),
                        json.get("brief").isTrue());
            default -> tableOf(json);
        };
    }

    private Advice advice(Json json) {
        return new Advice(
                json.get("code").text(),
                Advice.Severity.valueOf(json.get("severity").text()),
                json.get("title").text(),
                json.get("why").text(),
                json.get("how").text(),
                json.get("importance").number(),
                tableOf(json)
                        .rows()
                        .map(row -> new Advice.Case(
                                (Url) requireNonNull(row.get(0)), String.valueOf(row.get(1)), (Double) row.get(2))));
    }

    private Table tableOf(Json block) {
        return table(block.get("table").text()).orElseThrow();
    }

    private Optional<Json> json(String from, String id) {
        return database.first("SELECT json FROM " + from + " WHERE id = ?", row -> Json.parse(row.getString(1)), id);
    }

    @Override
    public void close() {
        database.close();
    }
}
