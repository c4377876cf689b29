package dev.portolan.builder.fetch;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What to ask of a server. Start with {@link #PAGE}, {@link #HEADERS} or {@link #file}.
 *
 * @param body which bodies to download
 * @param fileBytes for {@link Body#ANY}, how much to read
 * @param etag makes the request conditional unless empty
 * @param lastModified likewise
 * @param within a bound on all attempts together, not counting pauses that the site asked for; null for none
 * @param urgent whether to go ahead although the host's share of requests is in flight
 * @param retried whether passing failures are tried again
 */
public record Ask(
        Body body,
        int fileBytes,
        String etag,
        String lastModified,
        @Nullable Duration within,
        boolean urgent,
        boolean retried) {
    /** Downloads the body only if it may be HTML. */
    public static final Ask PAGE = new Ask(Body.HTML, 0, "", "", null, false, true);

    /** Sends HEAD, or where the server has none a GET that is dropped after its headers. */
    public static final Ask HEADERS = new Ask(Body.NONE, 0, "", "", null, false, true);

    /** Which bodies to download. */
    public enum Body {
        NONE,
        HTML,
        ANY
    }

    /** Downloads the first bytes of a body of any type. */
    public static Ask file(int firstBytes) {
        return new Ask(Body.ANY, firstBytes, "", "", null, false, true);
    }

    public Ask ifChanged(String etag, String lastModified) {
        return new Ask(body, fileBytes, etag, lastModified, within, urgent, retried);
    }

    public Ask within(Duration within) {
        return new Ask(body, fileBytes, etag, lastModified, within, urgent, retried);
    }

    public Ask urgently() {
        return new Ask(body, fileBytes, etag, lastModified, within, true, retried);
    }

    public Ask once() {
        return new Ask(body, fileBytes, etag, lastModified, within, urgent, false);
    }
}
