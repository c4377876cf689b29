package dev.portolan.builder.source.table;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.page.Parameters;
import dev.portolan.builder.rows.EntryCells;
import dev.portolan.builder.rows.FormulaGuard;
import dev.portolan.builder.source.Sighting;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.state.Place;
import dev.portolan.protocol.entry.ChangeFrequency;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.fields.DateOrder;
import dev.portolan.protocol.fields.DateSpellings;
import dev.portolan.protocol.fields.Field;
import dev.portolan.protocol.fields.Priority;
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
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes one table's rows into claims. A row without a usable URL is skipped and a bad value dropped, each with a warning. */
public final class Claims implements Closeable {
    private static final List<Field> EXTENSIONS = List.of(Field.IMAGES, Field.VIDEOS, Field.NEWS, Field.ALTERNATES);

    private final SourceContext context;
    private final Url base;
    private final DateSpellings dates;

    /** For each order of day and month that some date has proved, the first such date. */
    private final Map<DateOrder, String> proofs = new EnumMap<>(DateOrder.class);

    /** The claims whose date can be read both ways wait here until the whole column is known. */
    private @Nullable RecordFile undecided;

    private String firstUndecided = "";
    private boolean allDotted = true;

    public Claims(SourceContext context, DateSpellings dates) {
        this.context = context;
        this.base = context.baseUrl();
        this.dates = dates;
    }

    /** Adds a claim whose values are all read, less any tracking parameters. */
    public static void add(SourceContext context, Entry entry, String title, Place place) throws IOException {
        Url bare = Parameters.strip(entry.loc());
        context.sightings()
                .add(new Sighting.Claimed(bare.equals(entry.loc()) ? entry : entry.withLoc(bare), title, place));
    }

    public void add(Row row) throws IOException {
        Url url;
        try {
            url = References.resolve(row.get(Field.URL), base);
        } catch (IllegalArgumentException unusable) {
            String problem = String.valueOf(unusable.getMessage());
            context.listener().warn(row.place() + ": skipped the row, as " + problem);
            context.sightings().add(Sighting.Skipped.invalid(problem + " (" + row.place() + ")", row.place()));
            return;
        }
        String word = row.get(Field.CHANGEFREQ);
        ChangeFrequency frequency =
                word.isEmpty() ? null : ChangeFrequency.tryParse(word).orElse(null);
        if (frequency == null) {
            drop(row, Field.CHANGEFREQ, "write always, hourly, daily, weekly, monthly, yearly or never");
        }
        Double priority = Priority.read(row.get(Field.PRIORITY));
        if (priority == null) {
            drop(row, Field.PRIORITY, "write a number from 0.0 to 1.0");
        }
        DateSpellings.Reading date = row.get(Field.LASTMOD).isEmpty() ? null : dates.read(row.get(Field.LASTMOD));
        Entry entry = withExtensions(
                Entry.of(
                        url,
                        date instanceof DateSpellings.Certain certain ? certain.date() : null,
                        frequency,
                        priority),
                row);
        String title = FormulaGuard.unguard(row.get(Field.TITLE));
        if (date instanceof DateSpellings.Ambiguous both) {
            hold(entry, title, both, row);
            return;
        }
        if (date instanceof DateSpellings.Certain certain && certain.shows() != null) {
            proofs.computeIfAbsent(
                    certain.shows(), first -> row.place() + " has " + Finding.quote(row.get(Field.LASTMOD)));
        } else if (date instanceof DateSpellings.None) {
            drop(
                    row,
                    Field.LASTMOD,
                    "write a real date as YYYY-MM-DD, or give the order of its numbers with --date-format");
        }
        add(context, entry, title, row.place());
    }

    private void drop(Row row, Field field, String remedy) {
        if (!References.isNothing(row.get(field))) {
            context.listener()
                    .warn(row.place() + ": dropped the " + field + " " + Finding.quote(row.get(field)) + "; " + remedy);
        }
    }

    private Entry withExtensions(Entry plain, Row row) {
        Entry entry = plain;
        for (int i = 0; i < EXTENSIONS.size(); i++) {
            Field field = EXTENSIONS.get(i);
            if (!row.get(field).isEmpty()) {
                try {
                    entry = EntryCells.withExtension(entry, field.toString(), row.get(field));
                } catch (IllegalArgumentException e) {
                    drop(row, field, String.valueOf(e.getMessage()));
                }
            }
        }
        return entry;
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
        if (proofs.size() > 1 || (proofs.isEmpty() && !allDotted)) {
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
                    .withLastmod(proofs.containsKey(DateOrder.MDY) ? monthFirst : dayFirst);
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
