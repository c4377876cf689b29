package dev.portolan.builder.state;

import dev.portolan.builder.page.Visit;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The last real answer for an address. A passing failure never replaces it.
 *
 * @param visit what was there
 * @param version how to tell cheaply that it is still there
 * @param identity how its content compares with the published one; null unless it is a page or a document
 * @param checkedAt when it was last confirmed
 */
public record StoredPage(
        Visit visit, Version version, @Nullable Identity identity, Instant checkedAt) {
    /**
     * What identifies one answer or file.
     *
     * @param etag the ETag header, or a file's size and times
     * @param lastModified the Last-Modified header if it can serve as a condition, or ""
     * @param modifiedAt that header or the file's time in epoch seconds; 0 if missing or just the time of the request
     * @param hash of the bytes and their content type
     * @param bytes how many there are
     * @param millis how long the server took to start answering
     */
    public record Version(String etag, String lastModified, long modifiedAt, long hash, long bytes, int millis) {
        public static final Version NONE = new Version("", "", 0, 0, 0, 0);
    }

    public static StoredPage of(Visit visit, Instant now) {
        return new StoredPage(visit, Version.NONE, null, now);
    }

    /** Tells whether it can stand in for a new answer: a page's facts must be those of today's reader. */
    public boolean isUsable() {
        return visit.kind() != Visit.Kind.PAGE || visit.facts() != null;
    }
}
