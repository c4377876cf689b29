package dev.portolan.protocol.fields;

import dev.portolan.protocol.entry.ChangeFrequency;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.url.Url;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads an entry from the cells of a row. A bad value is dropped with a warning, and its page stays. */
public final class RowReader {
    /**
     * A row, read.
     *
     * @param entry which has a lastmod only if that is certain
     * @param date what the lastmod cell may mean, or null if it is empty
     */
    public record Read(Entry entry, DateSpellings.@Nullable Reading date) {}

    private static final List<Field> EXTENSIONS = List.of(Field.IMAGES, Field.VIDEOS, Field.NEWS, Field.ALTERNATES);

    private final Url base;
    private final DateSpellings dates;
    private final String dateRemedy;
    private final Function<String, Object> json;

    /**
     * Makes a reader for one table.
     *
     * @param orderOption the option with which the user gives the order of a date's numbers
     * @param json parses into maps, lists, strings, numbers and booleans, or throws {@link IllegalArgumentException}
     */
    public RowReader(Url base, DateSpellings dates, String orderOption, Function<String, Object> json) {
        this.base = base;
        this.dates = dates;
        this.dateRemedy = "write a real date as YYYY-MM-DD, or give the order of its numbers with " + orderOption;
        this.json = json;
    }

    /**
     * Reads a row.
     *
     * @param row gives each cell without its {@link Padding}, and "" for none
     * @throws IllegalArgumentException saying why the row has no usable URL
     */
    public Read read(Function<Field, String> row, Consumer<String> warnings) {
        Url url = References.resolve(row.apply(Field.URL), base);
        String word = row.apply(Field.CHANGEFREQ);
        ChangeFrequency frequency =
                word.isEmpty() ? null : ChangeFrequency.tryParse(word).orElse(null);
        if (frequency == null) {
            drop(Field.CHANGEFREQ, word, "write always, hourly, daily, weekly, monthly, yearly or never", warnings);
        }
        String number = row.apply(Field.PRIORITY);
        Double priority = Priority.read(number);
        if (priority == null) {
            drop(Field.PRIORITY, number, "write a number from 0.0 to 1.0", warnings);
        }
        String lastmod = row.apply(Field.LASTMOD);
        DateSpellings.Reading date = lastmod.isEmpty() ? null : dates.read(lastmod);
        if (date instanceof DateSpellings.None) {
            drop(Field.LASTMOD, lastmod, dateRemedy, warnings);
        }
        Entry entry = Entry.of(
                url, date instanceof DateSpellings.Certain certain ? certain.date() : null, frequency, priority);
        for (int i = 0; i < EXTENSIONS.size(); i++) {
            Field field = EXTENSIONS.get(i);
            String cell = row.apply(field);
            try {
                entry = cell.isEmpty() ? entry : ExtensionCells.add(entry, field, cell, json);
            } catch (IllegalArgumentException e) {
                drop(field, cell, String.valueOf(e.getMessage()), warnings);
            }
        }
        return new Read(entry, date);
    }

    private static void drop(Field field, String cell, String remedy, Consumer<String> warnings) {
        if (!References.isNothing(cell)) {
            warnings.accept("dropped the " + field + " " + Finding.quote(cell) + "; " + remedy);
        }
    }
}
