package dev.portolan.builder.source.list;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.rows.JsonValues;
import dev.portolan.builder.source.table.Columns;
import dev.portolan.builder.source.table.Row;
import dev.portolan.builder.source.table.Rows;
import dev.portolan.builder.source.table.TableOptions;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.fields.RowReader;
import dev.portolan.protocol.url.Url;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Gives other packages' tests the entries in a list, without a build to put them in. */
public final class ParsedRows {
    private ParsedRows() {}

    /** Returns nothing for a sitemap or a workbook, whose parsers are not those of rows. */
    public static List<Entry> of(String text) throws IOException {
        ListFormats format = new ListFormats("list", new ByteArrayInputStream(text.getBytes(UTF_8)), UTF_8);
        List<Entry> entries = new ArrayList<>();
        if (format.isMarkup() || text.startsWith("PK")) {
            return entries;
        }
        RowReader reader =
                new RowReader(Url.parse("https://example.com/"), TableOptions.DEFAULTS.dates(), "", JsonValues::parse);
        try (Rows rows = format.rows(Columns.USUAL, warning -> {})) {
            for (Row row = rows.next(); row != null; row = rows.next()) {
                try {
                    entries.add(reader.read(row::get, warning -> {}).entry());
                } catch (IllegalArgumentException unusable) {
                    // A build skips such a row.
                }
            }
        }
        return entries;
    }
}
