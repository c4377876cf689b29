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

    /** Removes what surrounds a value unseen: spaces of all kinds, and the byte order mark of a file that was appended. */
    public static String unpad(String cell) {
        int from = 0;
        int to = cell.length();
        while (from < to && isPadding(cell.charAt(from))) {
            from++;
        }
        while (from < to && isPadding(cell.charAt(to - 1))) {
            to--;
        }
        return cell.substring(from, to);
    }

    private static boolean isPadding(char c) {
        return c <= ' ' || (c >= 0xA0 && (Character.isSpaceChar(c) || c == 0x200B || c == 0xFEFF));
    }
}
