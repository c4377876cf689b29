package dev.portolan.builder.source.list;

import dev.portolan.builder.source.table.Columns;
import dev.portolan.builder.source.table.TableOptions;
import dev.portolan.protocol.entry.ChangeFrequency;
import dev.portolan.protocol.fields.DateSpellings;
import dev.portolan.protocol.fields.Padding;
import dev.portolan.protocol.fields.References;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what separates a text's columns. URLs may hold commas and semicolons, so their mere presence proves nothing. */
final class Separators {
    private static final List<Character> CANDIDATES = List.of('\t', ';', ',', '|');

    private Separators() {}

    /** Takes the first lines that are not blank. Returns nothing for a plain list. */
    static Optional<Character> find(String name, List<String> lines, Columns columns) {
        if (!lines.isEmpty() && lines.get(0).matches("\"?sep=[^\"]\"?")) {
            return Optional.of(lines.get(0).replace("\"", "").charAt(4));
        }
        List<String> data = lines.stream().filter(line -> !line.startsWith("#")).toList();
        for (String line : data.subList(0, Math.min(data.size(), TableRows.HEADER_WITHIN))) {
            for (char separator : CANDIDATES) {
                List<String> cells = split(line, separator);
                if (cells.size() > 1 && TableRows.isHeader(cells, columns)) {
                    return Optional.of(separator);
                }
            }
            if (TableRows.isHeader(List.of(line), columns)
                    && CANDIDATES.stream().noneMatch(c -> line.indexOf(c) >= 0)) {
                return Optional.empty();
            }
        }
        if (data.stream().anyMatch(TextRecords::hasNamedValues)) {
            return Optional.empty();
        }
        boolean namedCsv = name.toLowerCase(Locale.ROOT).matches(".*\\.csv(\\.gz)?");
        boolean namedText = name.toLowerCase(Locale.ROOT).matches(".*\\.txt(\\.gz)?");
        Optional<Character> best = Optional.empty();
        long mostRows = -1;
        for (char separator : CANDIDATES) {
            List<List<String>> rows = data.stream()
                    .map(line -> split(line, separator))
                    .filter(cells -> cells.size() > 1)
                    .toList();
            // No URL holds a tab, but a stray one in a cell must not outweigh the commas of all other rows.
            long tabular = separator == '\t'
                    ? rows.size()
                    : rows.stream().filter(Separators::hasValues).count();
            boolean everywhere = rows.size() == data.size()
                    && (columns.placesUrl()
                            || (namedCsv
                                    && rows.stream().map(List::size).distinct().count() == 1));
            if (!rows.isEmpty()
                    && tabular > mostRows
                    && (separator == '\t'
                            || everywhere
                            || tabular * 2 >= (namedText ? data.size() + 1 : rows.size()))) {
                best = Optional.of(separator);
                mostRows = tabular;
            }
        }
        return best;
    }

    private static List<String> split(String line, char separator) {
        return Stream.of(line.split(Pattern.quote(String.valueOf(separator)), -1))
                .map(cell -> Padding.strip(cell.replace("\"", "")))
                .toList();
    }

    private static boolean hasValues(List<String> cells) {
        return cells.stream()
                .skip(1)
                .anyMatch(cell -> cell.isEmpty()
                        || (References.isPlain(cell) && !References.isPlain(cells.get(0)))
                        || ChangeFrequency.tryParse(cell).isPresent()
                        || isDate(cell));
    }

    /** Tells whether a cell is a date, and no mere number such as a URL may end in. */
    static boolean isDate(String cell) {
        return !cell.matches("[0-9.]{1,7}|[0-9]+")
                && !(TableOptions.DEFAULTS.dates().read(Padding.strip(cell)) instanceof DateSpellings.None);
    }
}
