package dev.portolan.protocol.fields;

/** What surrounds a value unseen: spaces of all kinds, and the byte order mark of a file that was appended. */
public final class Padding {
    private Padding() {}

    public static String strip(String cell) {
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
