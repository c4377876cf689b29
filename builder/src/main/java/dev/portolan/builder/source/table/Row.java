package dev.portolan.builder.source.table;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.state.Place;
import dev.portolan.protocol.fields.Field;
import java.util.Map;

/**
 * One row's cells, without padding; an empty one is left out.
 *
 * @param place where it stands
 * @param cells by field
 */
public record Row(Place place, Map<Field, String> cells) {
    public String get(Field field) {
        return requireNonNullElse(cells.get(field), "");
    }

    int chars() {
        int chars = 0;
        for (String cell : cells.values()) {
            chars += cell.length();
        }
        return chars;
    }
}
