package dev.portolan.report.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rows.FormulaGuard;
import dev.portolan.report.model.Advice;
import dev.portolan.report.model.Format;
import dev.portolan.report.model.Report;
import dev.portolan.report.model.Rows;
import dev.portolan.report.model.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes tables whole, as CSV in which no cell can run as a formula. */
public final class CsvFiles {
    private CsvFiles() {}

    /** Writes one file for each table, and one for all advice, and returns how many that made. */
    public static int save(Report report, Path folder) throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw Failure.badInput(folder + " is a file, and --csv needs a folder for its many.");
        }
        if (Files.notExists(folder)) {
            Files.createDirectories(folder);
        }
        List<Table> tables = Stream.concat(report.tables(), Stream.of(allAdvice(report.advice())))
                .toList();
        for (Table table : tables) {
            write(table, Files.newOutputStream(folder.resolve(table.id() + ".csv")));
        }
        return tables.size();
    }

    /** One file holds it all, so that none is left over from an earlier export once its fault is mended. */
    private static Table allAdvice(List<Advice> advice) {
        Rows<Map.Entry<Advice, Advice.Case>> cases = new Rows<>(
                advice.stream().mapToLong(item -> item.pages().size()).sum(),
                first -> advice.stream()
                        .flatMap(item -> item.pages().all().map(page -> Map.entry(item, page)))
                        .skip(first));
        return Table.of("advice", "Advice", cases)
                .text("code", "Code", row -> row.getKey().code())
                .text("severity", "Severity", row -> row.getKey().severity().code())
                .url("Page", row -> row.getValue().url())
                .text("detail", "What was found", row -> row.getValue().detail())
                .column(
                        "rank",
                        "PageRank",
                        Format.PERCENT,
                        row -> row.getValue().rank())
                .build();
    }

    /** Writes one table in UTF-8, and closes the stream. */
    public static void write(Table table, OutputStream out) throws IOException {
        try (CsvWriter csv = CsvWriter.builder().build(new OutputStreamWriter(out, UTF_8))) {
            csv.writeRecord(table.columns().stream().map(Table.Column::key).toList());
            table.rows()
                    .all()
                    .forEachOrdered(row ->
                            csv.writeRecord(row.stream().map(CsvFiles::cell).toList()));
        }
    }

    private static String cell(@Nullable Object value) {
        if (value instanceof Double number) {
            return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
        }
        return value == null ? "" : value instanceof Number ? value.toString() : FormulaGuard.guard(value.toString());
    }
}
