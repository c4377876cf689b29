package dev.portolan.builder.source.list;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.table.Columns;
import dev.portolan.builder.source.table.Row;
import dev.portolan.builder.source.table.Rows;
import dev.portolan.builder.state.Place;
import dev.portolan.protocol.entry.ChangeFrequency;
import dev.portolan.protocol.fields.Field;
import dev.portolan.protocol.fields.Padding;
import dev.portolan.protocol.fields.References;
import dev.portolan.protocol.finding.Finding;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a table's header, or the lack of one, below any title, and gives the rows under it. */
final class TableRows implements Rows {
    /** The header is among this many rows that are not empty. */
    static final int HEADER_WITHIN = 50;

    private final String name;
    private final Records records;
    private final Columns columns;
    private final Listener listener;
    private final Deque<Records.Cells> ahead = new ArrayDeque<>();
    private Map<Field, Integer> layout;
    private List<String> header = List.of();
    private boolean hasUrls = true;
    private Records.@Nullable Cells strangeHeader;

    TableRows(String name, Records records, Columns columns, Listener listener) throws IOException {
        this.name = name;
        this.records = records;
        this.columns = columns;
        this.listener = listener;
        List<Records.Cells> top = new ArrayList<>();
        for (Records.Cells row = nextFilled(); row != null; row = top.size() < HEADER_WITHIN ? nextFilled() : null) {
            top.add(new Records.Cells(
                    row.line(), row.values().stream().map(Padding::strip).toList()));
        }
        // Excel's way to name the separator.
        top.removeIf(row -> row.line() == 1 && row.values().get(0).matches("sep=.?"));
        layout = columns.byPosition(0);
        ahead.addAll(top.subList(findStart(top), top.size()));
    }

    static boolean isHeader(List<String> cells, Columns columns) {
        return cells.stream().noneMatch(References::isPlain) && columns.isHeader(cells);
    }

    /** Tells whether there is a header or a plain address near the top. */
    boolean hasUrls() {
        return hasUrls;
    }

    /**
     * Returns these rows.
     *
     * @throws Failure if they have a header, but none that names a column of URLs
     */
    Rows requireHeaderKnown() {
        if (strangeHeader != null) {
            throw Columns.noUrlIn(strangeHeader.values(), name + ":" + strangeHeader.line());
        }
        return this;
    }

    private static int urlColumn(Records.Cells row) {
        return IntStream.range(0, row.values().size())
                .filter(i -> References.isPlain(row.values().get(i)))
                .findFirst()
                .orElse(-1);
    }

    private static long filled(Records.Cells row) {
        return row.values().stream().filter(cell -> !cell.isEmpty()).count();
    }

    /** Settles the layout, and returns the index of the first row of data. */
    private int findStart(List<Records.Cells> top) {
        int named = -1;
        int addresses = 0;
        // A title may be a header's word or hold the site's address, but two addresses are data.
        for (int i = 0; i < top.size() && addresses < (named < 0 ? 2 : 1); i++) {
            named = isHeader(top.get(i).values(), columns) && !isComment(top.get(i), 0) ? i : named;
            addresses += urlColumn(top.get(i)) >= 0 ? 1 : 0;
        }
        if (named >= 0
                && (filled(top.get(named)) > 1 || top.subList(0, named).stream().allMatch(row -> urlColumn(row) < 0))) {
            top.subList(0, named).stream()
                    .filter(row -> urlColumn(row) >= 0)
                    .forEach(row -> passOver(row, "it stands above the header"));
            useHeader(top.get(named).values());
            return named + 1;
        }
        int first = IntStream.range(0, top.size())
                .filter(i -> urlColumn(top.get(i)) >= 0 && !isComment(top.get(i), 0))
                .findFirst()
                .orElse(-1);
        hasUrls = first >= 0;
        layout = columns.byPosition(first < 0 ? 0 : urlColumn(top.get(first)));
        int above = Math.max(first, top.isEmpty() ? 0 : 1) - 1;
        if (first != 0 && above >= 0 && looksLikeHeader(top.get(above))) {
            if (columns.placesUrl()) {
                useHeader(top.get(above).values());
                return above + 1;
            }
            strangeHeader = top.get(above);
            return above + 1;
        }
        // A capital tells a title from a relative address.
        int start = 0;
        while (start < first && !top.get(start).values().get(0).matches("[^\\p{Lu}\\s]\\S*|\\S*[/.]\\S*")) {
            passOver(top.get(start++), "it is taken for a title");
        }
        return start;
    }

    private static boolean looksLikeHeader(Records.Cells row) {
        return filled(row) > 1
                && !isComment(row, 0)
                && row.values().stream()
                        .noneMatch(cell -> cell.matches(".*\\d\\d.*|[01][.,]\\d")
                                || ChangeFrequency.tryParse(cell).isPresent());
    }

    private void useHeader(List<String> cells) {
        header = cells;
        layout = columns.under(cells);
        columns.warnOfMissing(cells, name, listener);
    }

    private void passOver(Records.Cells row, String why) {
        if (!isComment(row, 0)) {
            listener.warn(name + ":" + row.line() + ": skipped "
                    + Finding.quote(String.join(" ", row.values()).strip()) + ", as " + why);
        }
    }

    /** A first column may well be headed "#" or hold "#12", and a spreadsheet's errors start so too. */
    private static boolean isComment(Records.Cells row, int urlColumn) {
        String first = Padding.strip(row.values().get(0));
        return first.startsWith("#")
                && (first.startsWith("# ")
                        || filled(row) == 1
                        || (urlColumn == 0 && first.length() > 1 && !first.matches("#[A-Z/0]+[!?]?")));
    }

    private Records.@Nullable Cells nextFilled() throws IOException {
        for (Records.Cells row = records.next(); row != null; row = records.next()) {
            for (String cell : row.values()) {
                if (!Padding.strip(cell).isEmpty()) {
                    return row;
                }
            }
        }
        return null;
    }

    @Override
    public @Nullable Row next() throws IOException {
        while (true) {
            Records.Cells cells = ahead.isEmpty() ? nextFilled() : ahead.remove();
            if (cells == null) {
                return null;
            }
            if (isComment(cells, layout.getOrDefault(Field.URL, 0))) {
                continue;
            }
            Row row = Columns.pick(layout, cells.values(), new Place(name, cells.line(), null));
            if (!References.isPlain(row.get(Field.URL)) && isHeaderAgain(cells.values())) {
                useHeader(cells.values().stream().map(Padding::strip).toList());
            } else if (header.size() > 1 && cells.values().size() > header.size()) {
                return overfull(row, cells.values());
            } else {
                return row;
            }
        }
    }

    /** Files that were joined each bring their header. */
    private boolean isHeaderAgain(List<String> cells) {
        return !header.isEmpty()
                && cells.stream()
                        .map(Padding::strip)
                        .collect(Collectors.toSet())
                        .equals(new HashSet<>(header));
    }

    /** A separator that was not quoted has shifted the cells behind it. Only a last column of titles takes that well. */
    private Row overfull(Row row, List<String> cells) {
        if (cells.stream().skip(header.size()).allMatch(String::isBlank)
                || layout.getOrDefault(Field.TITLE, -1) == header.size() - 1) {
            return row;
        }
        boolean urlCut = isUrlCut(cells);
        listener.warn(row.place() + ": the row has " + cells.size() + " cells under a header of " + header.size()
                + (urlCut ? ", and its URL seems to be cut in two." : ", so only its URL and date are taken.")
                + " Put a cell that holds the separator in quotes.");
        row.cells().keySet().retainAll(urlCut ? Set.of() : Set.of(Field.URL, Field.LASTMOD));
        return row;
    }

    /** The URL is the cell that was split if the date that belongs behind it stands further on. */
    private boolean isUrlCut(List<String> cells) {
        int next = layout.getOrDefault(Field.URL, 0) + 1;
        return next < header.size()
                && layout.getOrDefault(Field.LASTMOD, -1) == next
                && cells.get(next).matches("\\S+")
                && !Separators.isDate(cells.get(next))
                && Separators.isDate(cells.get(next + cells.size() - header.size()));
    }
}
