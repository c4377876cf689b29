package dev.portolan.protocol.finding;

/**
 * A position in a sitemap.
 *
 * @param file its path or address
 * @param line from 1
 * @param column from 1, in characters
 */
public record Place(String file, int line, int column) {
    /** Returns the place of what concerns a file as a whole. */
    public static Place startOf(String file) {
        return new Place(file, 1, 1);
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
