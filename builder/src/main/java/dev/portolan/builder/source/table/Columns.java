package dev.portolan.builder.source.table;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.state.Place;
import dev.portolan.protocol.fields.Field;
import dev.portolan.protocol.fields.Padding;
import dev.portolan.protocol.finding.Finding;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the fields among a table's columns: where the user says, else by the usual headers, else by position. */
public final class Columns {
    public static final Columns USUAL = new Columns(Map.of());

    /** For each field a header, or a position from 1. */
    private final Map<Field, String> named;

    private Columns(Map<Field, String> named) {
        this.named = named;
    }

    /**
     * Reads the items of {@code --columns}: {@code url=Page} or {@code url=2}, or just the fields in their order, with
     * {@code -} for a column to pass over.
     */
    public static Columns parse(List<String> items) {
        Map<Field, String> named = new EnumMap<>(Field.class);
        for (int i = 0; i < items.size(); i++) {
            List<String> sides =
                    Stream.of(items.get(i).split("=", 2)).map(String::strip).toList();
            String column = sides.size() == 2 ? sides.get(1) : String.valueOf(i + 1);
            // "Page=url" is as plain as "url=Page".
            boolean turned = Field.ofHeader(sides.get(0)).isEmpty() || (isExact(column) && !isExact(sides.get(0)));
            Optional<Field> field = Field.ofHeader(turned ? column : sides.get(0));
            if (field.isPresent()) {
                named.put(field.get(), turned ? sides.get(0) : column);
            } else if (sides.size() == 2 || !Field.simplify(sides.get(0)).isEmpty()) {
                throw Failure.badInput("--columns: '" + items.get(i)
                        + "' names no field. Write as in --columns url=Page,lastmod=3; the fields are " + Field.ALL
                        + ".");
            }
        }
        return new Columns(named);
    }

    private static boolean isExact(String name) {
        return Field.ALL.stream().anyMatch(field -> field.toString().equals(name));
    }

    /** Returns where each field stands under this header; the URL is missing if this is no header. */
    public Map<Field, Integer> under(List<String> header) {
        Map<Field, Integer> found = new EnumMap<>(Field.class);
        named.forEach((field, column) -> {
            int at = IntStream.range(0, header.size())
                    .filter(i -> isSame(header.get(i), column))
                    .findFirst()
                    .orElse(position(column));
            if (at >= 0) {
                found.put(field, at);
            }
        });
        for (Field field : Field.ALL) {
            int at = field.among(header);
            if (at >= 0 && !found.containsValue(at)) {
                found.putIfAbsent(field, at);
            }
        }
        return found;
    }

    private static boolean isSame(String header, String column) {
        return header.strip().equalsIgnoreCase(column)
                || (position(column) < 0
                        && !Field.simplify(column).isEmpty()
                        && Field.simplify(header).equals(Field.simplify(column)));
    }

    /** Tells whether a header names the URL's column, as opposed to the user giving its position. */
    public boolean isHeader(List<String> row) {
        String column = named.get(Field.URL);
        return Field.URL.among(row) >= 0
                || (column != null && position(column) < 0 && row.stream().anyMatch(cell -> isSame(cell, column)));
    }

    /** Tells whether the user gave the URL's position. */
    public boolean placesUrl() {
        return position(named.getOrDefault(Field.URL, "")) >= 0;
    }

    /** Returns where the fields stand in a table without a header, whose URLs are in this column. */
    public Map<Field, Integer> byPosition(int urlColumn) {
        if (placesUrl()) {
            return under(List.of());
        }
        Map<Field, Integer> found = new EnumMap<>(Field.class);
        List<Field> fields = Field.ALL.subList(0, Field.ALL.indexOf(Field.TITLE) + 1);
        fields.forEach(field -> found.put(field, urlColumn + fields.indexOf(field)));
        Map<Field, Integer> placed = under(List.of());
        found.values().removeAll(placed.values());
        found.putAll(placed);
        return found;
    }

    /** Warns of each column that the user named and this header lacks. */
    public void warnOfMissing(List<String> header, String source, Listener listener) {
        named.forEach((field, column) -> {
            if (position(column) < 0 && header.stream().noneMatch(cell -> isSame(cell, column))) {
                listener.warn(source + " has no column " + Finding.quote(column) + ", which --columns names for "
                        + field + ".");
            }
        });
    }

    private static int position(String column) {
        return column.matches("[1-9][0-9]{0,3}") ? Integer.parseInt(column) - 1 : -1;
    }

    /** Returns the failure for a header in which no URL column is found. */
    public static Failure noUrlIn(List<String> header, String where) {
        return Failure.badInput(where + ": no column of " + Finding.quote(String.join(", ", header))
                + " is named url, loc, address or link. Say which holds the URLs, as in --columns url=NAME.");
    }

    /** Picks a row's fields out of its cells. */
    public static Row pick(Map<Field, Integer> layout, List<String> cells, Place place) {
        Map<Field, String> picked = new EnumMap<>(Field.class);
        for (int i = 0; i < Field.ALL.size(); i++) {
            Field field = Field.ALL.get(i);
            Integer at = layout.get(field);
            String cell = at != null && at < cells.size() ? Padding.strip(cells.get(at)) : "";
            if (!cell.isEmpty()) {
                picked.put(field, cell);
            }
        }
        return new Row(place, picked);
    }
}
