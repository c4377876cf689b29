package dev.portolan.builder.source.table;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.input.ReadAhead;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.protocol.fields.DateSpellings;
import dev.portolan.protocol.fields.Field;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Rows as an open source. Unless the user gave a base URL, the site is that of the first absolute URL. */
public final class RowSource implements Source.Opened {
    /** How far the first absolute URL is looked for. */
    private static final int LOOK_AHEAD = 10_000;

    private final String name;
    private final Rows rows;
    private final DateSpellings dates;
    private final List<Row> first = new ArrayList<>();
    private Optional<Url> site = Optional.empty();
    private boolean ended;

    private RowSource(String name, Rows rows, DateSpellings dates) {
        this.name = name;
        this.rows = rows;
        this.dates = dates;
    }

    /** Takes over the rows, and closes them even if it fails. */
    public static RowSource open(String name, Rows rows, TableOptions options, BuildSettings settings)
            throws IOException {
        RowSource source = new RowSource(name, rows, options.dates());
        try {
            while (settings.baseUrl() == null
                    && source.site.isEmpty()
                    && !source.ended
                    && source.first.size() < LOOK_AHEAD) {
                source.lookAhead();
            }
            return source;
        } catch (IOException | RuntimeException e) {
            rows.close();
            throw e;
        }
    }

    private void lookAhead() throws IOException {
        Row row = rows.next();
        ended = row == null;
        if (row != null) {
            first.add(row);
            site = Url.tryParse(row.get(Field.URL)).map(Url::root);
        } else if (first.isEmpty()) {
            throw Failure.badInput(name + " holds no URL.");
        }
    }

    @Override
    public Optional<Url> site() {
        return site;
    }

    @Override
    public void read(SourceContext context) throws IOException {
        long count = first.size();
        try (Claims claims = new Claims(context, dates);
                ReadAhead<Row> ahead = new ReadAhead<>(() -> ended ? null : rows.next(), Row::chars)) {
            for (Row row : first) {
                claims.add(row);
            }
            for (Row row = ahead.next(); row != null; row = ahead.next()) {
                claims.add(row);
                if (++count % 8192 == 0) {
                    context.listener().progress("rows", count, 0);
                }
            }
            claims.finish();
        }
        if (count == 0) {
            context.listener().warn(name + " holds no URL.");
        }
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }
}
