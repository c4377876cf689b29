package dev.portolan.builder.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rows.RowFormat;
import dev.portolan.builder.source.list.ParsedRows;
import dev.portolan.protocol.entry.Entry;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;

/** A list as text, CSV, TSV, JSON or JSON Lines. */
public final class ListFuzz {
    private ListFuzz() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        List<Entry> entries;
        try {
            entries = ParsedRows.of(new String(data, UTF_8));
        } catch (Failure refused) {
            assertThat(refused.getMessage()).startsWith("list");
            return;
        }
        // A bare line such as /a,daily is a row of a table as well as a URL.
        boolean plain =
                entries.stream().noneMatch(entry -> entry.loc().toString().matches(".*[,;].*"));
        for (RowFormat format : plain ? List.of(RowFormat.values()) : List.of(RowFormat.CSV, RowFormat.JSONL)) {
            StringWriter text = new StringWriter();
            RowFormat.Printer printer = format.printTo(text);
            for (Entry entry : entries) {
                printer.print(entry);
            }
            List<Entry> expected = entries.stream()
                    .map(entry -> format == RowFormat.TEXT ? Entry.of(entry.loc()) : entry)
                    .toList();
            assertThat(ParsedRows.of(text.toString())).as(text.toString()).isEqualTo(expected);
        }
    }
}
