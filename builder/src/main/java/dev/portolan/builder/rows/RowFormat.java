package dev.portolan.builder.rows;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.portolan.protocol.entry.Entry;
import java.io.IOException;
import java.io.Writer;

/** The forms in which entries are printed, one a line. */
public enum RowFormat {
    /** The URL alone. */
    TEXT,
    /** A header, then {@link EntryCells}. */
    CSV,
    /** {@link EntryJson}. */
    JSONL;

    /** Prints entries. */
    @FunctionalInterface
    public interface Printer {
        void print(Entry entry) throws IOException;
    }

    /** Starts printing. The printer keeps no buffer of its own, so the caller flushes only {@code out}. */
    public Printer printTo(Writer out) {
        return switch (this) {
            case TEXT -> entry -> out.append(entry.loc().toString()).append('\n');
            case JSONL ->
                entry ->
                        out.append(JsonValues.toText(EntryJson.toObject(entry))).append('\n');
            case CSV -> {
                CsvWriter csv = CsvWriter.builder()
                        .lineDelimiter(LineDelimiter.LF)
                        .bufferSize(0)
                        .build(out);
                csv.writeRecord(EntryCells.COLUMNS);
                yield entry -> csv.writeRecord(EntryCells.toCells(entry));
            }
        };
    }
}
