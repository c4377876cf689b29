package dev.portolan.builder.source.list;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.FieldModifier;
import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.fields.References;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV or TSV file. */
final class SeparatedRecords implements Records {
    private final String name;
    private final char separator;
    private final Iterator<CsvRecord> records;
    private long line;
    private boolean hasQuotes;

    @SuppressWarnings("removal") // Nothing else reads a title such as: "Hello" world
    SeparatedRecords(String name, Reader text, char separator, String sample) {
        boolean padded = sample.contains(separator + " \"");
        this.name = name;
        this.separator = separator;
        this.records = CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(padded)
                .allowExtraCharsAfterClosingQuote(!padded)
                .build(CsvRecordHandler.of(handler -> handler.fieldModifier(new QuoteWatch())), text)
                .iterator();
    }

    @Override
    public @Nullable Cells next() {
        CsvRecord record;
        try {
            if (!records.hasNext()) {
                return null;
            }
            record = records.next();
        } catch (CsvParseException e) {
            if (e.getCause() instanceof IOException cause) {
                throw new UncheckedIOException(cause);
            }
            throw unclosed(line + 1);
        }
        line = record.getStartingLineNumber();
        List<String> cells = record.getFields();
        if (hasQuotes && cells.stream().anyMatch(this::holdsRows)) {
            throw unclosed(line);
        }
        hasQuotes = false;
        return new Cells(line, cells);
    }

    private final class QuoteWatch implements FieldModifier {
        @Override
        public String modify(long startingLine, int column, boolean quoted, String cell) {
            hasQuotes |= quoted;
            return cell;
        }
    }

    /** A quoted cell may span lines, but one that holds what looks like further rows has swallowed them. */
    private boolean holdsRows(String cell) {
        return (cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0)
                && cell.lines().skip(1).anyMatch(this::isRow);
    }

    private boolean isRow(String text) {
        return text.indexOf(separator) > 0
                && (References.isPlain(text) || text.contains(separator + "http") || text.contains(separator + "/"));
    }

    private Failure unclosed(long at) {
        return Failure.badInput(
                name + ":" + at
                        + ": a quotation mark is never closed, which would lose the rows after it. Close it, or put the cell in quotes and double it.");
    }
}
