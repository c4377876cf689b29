package dev.portolan.builder.rows;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.portolan.protocol.RandomEntries;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.fields.DateSpellings;
import dev.portolan.protocol.fields.RowReader;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowsTest {
    private static final List<Entry> ENTRIES = new RandomEntries(11).next(400);

    private static String print(RowFormat format, List<Entry> entries) throws IOException {
        StringWriter out = new StringWriter();
        RowFormat.Printer printer = format.printTo(out);
        for (Entry entry : entries) {
            printer.print(entry);
        }
        return out.toString();
    }

    @Test
    void csvHoldsNoFormula() throws IOException {
        List<List<String>> rows = CsvReader.builder().ofCsvRecord(print(RowFormat.CSV, ENTRIES)).stream()
                .map(CsvRecord::getFields)
                .toList();

        assertThat(rows.get(0)).isEqualTo(EntryCells.COLUMNS);
        assertThat(rows).hasSize(ENTRIES.size() + 1);
        assertThat(rows.stream().flatMap(List::stream)).noneMatch(cell -> cell.matches("(?s)[=+@\\t\\r-].*"));
    }

    @Test
    void jsonLinesReadBackWithoutLoss() throws IOException {
        assertThat(print(RowFormat.JSONL, ENTRIES)
                        .lines()
                        .map(line -> read((Map<?, ?>) JsonValues.parse(line), Assertions::fail)))
                .containsExactlyElementsOf(ENTRIES);
    }

    @Test
    void aPlainEntryLooksPlain() throws IOException {
        List<Entry> one = List.of(Entry.of("https://example.com/a,b").withPriority(0.0001));

        assertThat(print(RowFormat.JSONL, one))
                .isEqualTo("{\"url\":\"https://example.com/a,b\",\"priority\":0.0001}\n");
        assertThat(print(RowFormat.CSV, one)).endsWith("\n\"https://example.com/a,b\",,,0.0001,,,,\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "'=1+1", "''@x", " -2", "\tx", "'tis", "", "a=b"})
    void theGuardCanBeUndone(String text) {
        assertThat(FormulaGuard.guard(text)).doesNotMatch("(?s)\\s*[=+@\\t-].*");
        assertThat(FormulaGuard.unguard(FormulaGuard.guard(text))).isEqualTo(text);
    }

    @Test
    void aWrongCellIsNamed() {
        List<String> warnings = new ArrayList<>();

        read(Map.of("url", "/", "videos", "[{\"title\":1}]", "news", "high"), warnings::add);

        assertThat(warnings).hasSize(2);
        assertThat(warnings.get(0)).endsWith("; videos: thumbnail_loc is missing");
        assertThat(warnings.get(1)).startsWith("dropped the news 'high'; not JSON");
    }

    private static Entry read(Map<?, ?> row, Consumer<String> warnings) {
        return new RowReader(Url.parse("https://example.com/"), new DateSpellings(null, null), "", JsonValues::parse)
                .read(
                        field -> {
                            Object cell = row.get(field.toString());
                            return cell == null ? "" : cell instanceof String text ? text : JsonValues.toText(cell);
                        },
                        warnings)
                .entry();
    }
}
