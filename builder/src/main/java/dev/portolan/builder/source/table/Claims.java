package dev.portolan.builder.source.table;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rows.FormulaGuard;
import dev.portolan.builder.rows.JsonValues;
import dev.portolan.builder.source.Sighting;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.state.Place;
import dev.portolan.protocol.address.Parameters;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.fields.DateOrder;
import dev.portolan.protocol.fields.DateSpellings;
import dev.portolan.protocol.fields.Field;
import dev.portolan.protocol.fields.RowReader;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.sort.EntryCodec;
import dev.portolan.protocol.sort.RecordCursor;
import dev.portolan.protocol.sort.RecordFile;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes one table's rows into claims. A row without a usable URL is skipped and a bad value dropped, each with a warning. */
public final class Claims implements Closeable {
    private final SourceContext context;
    private final RowReader reader;

    /** For each order of day and month that some date has proved, the first such date. */
    private final Map<DateOrder, String> proofs = new EnumMap<>(DateOrder.class);

    /** The claims whose date can be read both ways wait here until the whole column is known. */
    private @Nullable RecordFile undecided;

    private String firstUndecided = "";
    private boolean allDotted = true;

    public Claims(SourceContext context, DateSpellings dates) {
        this.context = context;
        this.reader = new RowReader(context.baseUrl(), dates, "--date-format", JsonValues::parse);
    }

    /** Adds a claim whose values are all read, less any tracking parameters. */
    public static void add(SourceContext context, Entry entry, String title, Place place) throws IOException {
        Url bare = Parameters.strip(entry.loc());
        context.sightings()
                .add(new Sighting.Claimed(bare.equals(entry.loc()) ? entry : entry.withLoc(bare), title, place));
    }

    public void add(Row row) throws IOException {
        RowReader.Read read;
        try {
            read = reader.read(row::get, warning -> context.listener().warn(row.place() + ": " + warning));
        } catch (IllegalArgumentException unusable) {
            String problem = String.valueOf(unusable.getMessage());
            context.listener().warn(row.place() + ": skipped the row, as " + problem);
            context.sightings().add(Sighting.Skipped.invalid(problem + " (" + row.place() + ")", row.place()));
            return;
        }
        Entry entry = read.entry();
        DateSpellings.Reading date = read.date();
        String title = FormulaGuard.unguard(row.get(Field.TITLE));
        if (date instanceof DateSpellings.Ambiguous both) {
            hold(entry, title, both, row);
            return;
        }
        if (date instanceof DateSpellings.Certain certain && certain.shows() != null) {
            proofs.computeIfAbsent(
                    certain.shows(), first -> row.place() + " has " + Finding.quote(row.get(Field.LASTMOD)));
        }
        add(context, entry, title, row.place());
    }

    private void hold(Entry entry, String title, DateSpellings.Ambiguous date, Row row) throws IOException {
        if (undecided == null) {
            undecided = new RecordFile(context.state().scratch());
            firstUndecided = row.place() + ": the date " + Finding.quote(row.get(Field.LASTMOD))
                    + " is ambiguous: it may be " + date.dayFirst().toLocalDate() + " or "
                    + date.monthFirst().toLocalDate();
        }
        allDotted &= date.dotted();
        undecided.add(
                entry.loc().toString(),
                EntryCodec.write(new ByteWriter().putDate(date.dayFirst()).putDate(date.monthFirst()), entry)
                        .putString(title)
                        .putString(row.place().source())
                        .putNumber(row.place().line()));
    }

    /**
     * Adds the rows that waited.
     *
     * @throws Failure if their column does not show whether the day or the month comes first
     */
    public void finish() throws IOException {
        if (undecided == null) {
            return;
        }
        Optional<DateOrder> order = DateOrder.ofColumn(proofs.keySet(), allDotted);
        if (order.isEmpty()) {
            throw Failure.badInput(firstUndecided + ", and "
                    + (proofs.isEmpty()
                            ? "no other date tells day from month"
                            : "the column has both orders: " + String.join(", and ", proofs.values()))
                    + ". Add --date-format DD/MM/YYYY or --date-format MM/DD/YYYY.");
        }
        for (RecordCursor cursor = undecided.read(); cursor.next(); ) {
            ByteReader in = cursor.value();
            W3cDate dayFirst = in.getDate();
            W3cDate monthFirst = in.getDate();
            Entry entry = EntryCodec.read(in, Url.ofNormalForm(cursor.key()))
                    .withLastmod(order.get() == DateOrder.MDY ? monthFirst : dayFirst);
            add(context, entry, in.getString(), new Place(in.getString(), in.getNumber(), null));
        }
    }

    @Override
    public void close() throws IOException {
        if (undecided != null) {
            undecided.close();
        }
    }
}
