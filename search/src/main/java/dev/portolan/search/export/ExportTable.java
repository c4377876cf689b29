package dev.portolan.search.export;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rows.FormulaGuard;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.search.queries.Figures;
import dev.portolan.search.queries.Period;
import java.io.IOException;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One CSV table of an export, known by its header, as file names follow the user's language. */
final class ExportTable {
    /** A row. Its period is null unless the table has dates; its query and page are null unless it has those. */
    record Row(
            @Nullable Period period,
            @Nullable String query,
            @Nullable String page,
            Figures figures) {}

    /** The headers, in English, Czech, Dutch, French, German and Spanish. */
    private enum Column {
        CLICKS("clicks|clics|klicks|klikken|kliks|prokliky|kliknutí"),
        IMPRESSIONS("impressions|impressionen|impresiones|vertoningen|weergaven|zobrazení"),
        POSITION("position|posición|positie|pozice"),
        QUERY("query|queries|dotazy?|zoekopdracht(en)?|requêtes?|suchanfragen?|consultas?"),
        PAGE("pages?|stránk[ay]|pagina|seiten?|páginas?"),
        DATE("date|datum|fecha"),
        OTHER("country|device|appearance|land|gerät|pays|appareil|país|dispositivo|apparaat|země|zařízení");

        private final Pattern words;

        Column(String words) {
            this.words = Pattern.compile("(?iU)\\b(" + words + ")\\b");
        }
    }

    /** The header may follow a title and the like. */
    private static final int HEADER_WITHIN_LINES = 20;

    private static final String DAY =
            "(?:([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})|([0-9]{1,2})\\. ?([0-9]{1,2})\\. ?([0-9]{4}))(?:[ T]0?0:00(?::00)?)?";
    private static final Pattern DAYS = Pattern.compile(DAY + "(?: *[-\u2013] *" + DAY + ")?");
    private static final Pattern COUNT =
            Pattern.compile("[0-9]{1,3}([,.'\u2019\\h][0-9]{3}){1,4}|([0-9]{1,15})([.,]0{1,2})?");
    private static final Pattern DECIMAL = Pattern.compile("[0-9]{1,4}([.,][0-9]+)?([eE]\\+?0?[0-2])?");
    private static final Pattern TOTAL =
            Pattern.compile("(?=[A-Z])(?i:(grand )?totals?:?|sum|celkem|totaal|gesamt|summe)");

    private final String name;
    private final Map<Column, Integer> columns = new EnumMap<>(Column.class);
    private final List<Row> rows = new ArrayList<>();
    private List<String> header = List.of();

    private ExportTable(String name) {
        this.name = name;
    }

    /**
     * Reads a table of queries, pages or days. Any other gives nothing.
     *
     * @throws Failure if it is such a table and faulty, or says that the export was filtered
     */
    static List<Row> read(String name, String text) {
        for (char separator : new char[] {',', ';', '\t'}) {
            ExportTable table = new ExportTable(name);
            try (CsvReader<CsvRecord> records = CsvReader.builder()
                    .fieldSeparator(separator)
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .allowUnclosedQuote(false)
                    .trimWhitespacesAroundQuotes(true)
                    .ofCsvRecord(text)) {
                if (table.read(records.iterator())) {
                    return table.rows;
                }
            } catch (IOException | CsvParseException e) {
                if (!table.header.isEmpty()) {
                    throw Failure.badInput(name + " is not valid CSV: " + e.getMessage() + ". Export it again.");
                }
            }
        }
        return List.of();
    }

    private boolean read(Iterator<CsvRecord> records) {
        for (int seen = 0; seen < HEADER_WITHIN_LINES && records.hasNext(); seen++) {
            List<String> cells = records.next().getFields();
            if (cells.size() == 2 && cells.get(0).strip().matches("(?i)filt(er|re|ro|r)")) {
                refuseFilters(records);
                return true;
            }
            if (takeHeader(cells)) {
                if (Stream.of(Column.QUERY, Column.PAGE, Column.DATE).anyMatch(columns::containsKey)) {
                    addAll(records);
                }
                return true;
            }
        }
        return false;
    }

    /** An unfiltered export names the search type and the dates. Anything more would put a part in place of the whole. */
    private void refuseFilters(Iterator<CsvRecord> records) {
        for (int row = 0; records.hasNext(); row++) {
            List<String> cells = records.next().getFields();
            String value = cells.get(cells.size() - 1).strip();
            if (!value.isEmpty()
                    && (row > 1 || (cells.get(0).equalsIgnoreCase("Search type") && !value.startsWith("Web")))) {
                throw Failure.badInput(name + ": the export is narrowed by " + Finding.quote(String.join(": ", cells))
                        + ", and would replace the whole site's figures. Reset the filters and export it again.");
            }
        }
    }

    private boolean takeHeader(List<String> cells) {
        columns.clear();
        boolean repeated = false;
        for (int i = 0; i < cells.size(); i++) {
            String cell =
                    Normalizer.normalize(cells.get(i), Normalizer.Form.NFC).replace('_', ' ');
            Optional<Column> column = Stream.of(Column.values())
                    .filter(each -> each.words.matcher(cell).find())
                    .findFirst();
            repeated |=
                    column.isPresent() && columns.putIfAbsent(column.get(), i) != null && column.get() == Column.CLICKS;
        }
        if (!columns.containsKey(Column.CLICKS) || !columns.containsKey(Column.IMPRESSIONS)) {
            return false;
        }
        if (repeated) {
            throw Failure.badInput(name
                    + " has two columns of clicks, as when periods are compared. Export one period, without Compare.");
        }
        header = cells;
        return true;
    }

    /** A spreadsheet's row of totals is told from a search for "total" by its capital, and by holding the others' sum. */
    private void addAll(Iterator<CsvRecord> records) {
        List<CsvRecord> labelledTotal = new ArrayList<>();
        records.forEachRemaining(record -> {
            if (record.getFieldCount() >= header.size()
                    && TOTAL.matcher(record.getField(0).strip()).matches()) {
                labelledTotal.add(record);
            } else {
                add(record);
            }
        });
        long sum = rows.stream().mapToLong(row -> row.figures().impressions()).sum()
                + labelledTotal.stream()
                        .mapToLong(record -> count(record, Column.IMPRESSIONS))
                        .sum();
        labelledTotal.stream()
                .filter(record -> count(record, Column.IMPRESSIONS) * 2 != sum)
                .forEach(this::add);
    }

    private void add(CsvRecord record) {
        List<String> cells = record.getFields();
        if (cells.stream().allMatch(String::isBlank) || cells.equals(header)) {
            return;
        }
        if (cells.size() <= Collections.max(columns.values())
                || cells.stream().skip(header.size()).anyMatch(cell -> !cell.isBlank())) {
            throw faulty(
                    record,
                    "it has " + cells.size() + " cells where the header has " + header.size()
                            + "; put quotes round a cell that holds the separator");
        }
        String query = cell(record, Column.QUERY);
        String page = cell(record, Column.PAGE);
        String date = cell(record, Column.DATE);
        String position = requireNonNullElse(cell(record, Column.POSITION), "");
        if (!position.isEmpty() && !DECIMAL.matcher(position).matches()) {
            throw faulty(record, "the position " + Finding.quote(position) + " is no number such as 4.2");
        }
        if (page != null && !page.contains("://")) {
            throw faulty(record, "the page " + Finding.quote(page) + " is no full address");
        }
        if (query != null && query.isEmpty()) {
            throw faulty(record, "the query is empty");
        }
        rows.add(new Row(
                date == null ? null : period(record, date),
                query == null ? null : FormulaGuard.unguard(query),
                page,
                new Figures(
                        count(record, Column.IMPRESSIONS),
                        count(record, Column.CLICKS),
                        position.isEmpty() ? 0 : Double.parseDouble(position.replace(',', '.')))));
    }

    private @Nullable String cell(CsvRecord record, Column column) {
        Integer index = columns.get(column);
        return index == null
                ? null
                : record.getField(index).replace('\u00A0', ' ').strip();
    }

    /** Counts are whole, so a mark before three digits can only set off thousands. */
    private long count(CsvRecord record, Column column) {
        String text = requireNonNull(cell(record, column));
        Matcher count = COUNT.matcher(text);
        if (!count.matches()) {
            throw faulty(
                    record,
                    Finding.quote(text) + " is no whole number of "
                            + column.name().toLowerCase(Locale.ROOT));
        }
        return Long.parseLong(count.group(2) != null ? count.group(2) : text.replaceAll("[^0-9]", ""));
    }

    private Period period(CsvRecord record, String text) {
        Matcher days = DAYS.matcher(text);
        try {
            if (days.matches()) {
                LocalDate first = day(days, 0);
                LocalDate last = days.group(7) == null && days.group(10) == null ? first : day(days, 6);
                if (!last.isBefore(first)) {
                    return new Period(first, last);
                }
            }
        } catch (DateTimeException noSuchDay) {
            throw faulty(record, "there is no day " + Finding.quote(text));
        }
        throw faulty(
                record,
                "the date " + Finding.quote(text)
                        + " must be written YYYY-MM-DD; a spreadsheet may have changed it, so import the file as it was downloaded");
    }

    private static LocalDate day(Matcher days, int offset) {
        int[] groups = days.group(offset + 1) != null ? new int[] {1, 2, 3} : new int[] {6, 5, 4};
        int[] parts = IntStream.of(groups)
                .map(group -> Integer.parseInt(days.group(offset + group)))
                .toArray();
        return LocalDate.of(parts[0], parts[1], parts[2]);
    }

    private Failure faulty(CsvRecord record, String why) {
        return Failure.badInput(name + ":" + record.getStartingLineNumber() + ": " + why + ".");
    }
}
