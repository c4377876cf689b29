package dev.portolan.builder.fetch;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.protocol.url.Url;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import okhttp3.Headers;

/** What came of a request. Failures are values: a crawl meets them all the time. */
public sealed interface FetchOutcome {
    /** Says in a few words what happened: "answered 404". */
    String describe();

    /** Tells whether trying again later may well give another result. */
    boolean isPassingFailure();

    /** The server answered, with any status. */
    final class Answered implements FetchOutcome {
        /** A site's answers repeat few dates, and parsing one costs more than all its other headers. */
        private static final Map<String, Optional<Instant>> DATES = new ConcurrentHashMap<>();

        private static final int MAX_DATES = 1000;

        private final Url url;
        private final int status;
        private final Headers headers;
        private final byte[] body;
        private final int millis;

        Answered(Url url, int status, Headers headers, byte[] body, int millis) {
            this.url = url;
            this.status = status;
            this.headers = headers;
            this.body = body;
            this.millis = millis;
        }

        public Url url() {
            return url;
        }

        public int status() {
            return status;
        }

        /** Returns the header's last value, or "". */
        public String header(String name) {
            return requireNonNullElse(headers.get(name), "");
        }

        public List<String> headers(String name) {
            return headers.values(name);
        }

        /** Returns a header that holds an HTTP date. */
        public Optional<Instant> date(String name) {
            String text = header(name);
            if (DATES.size() > MAX_DATES) {
                DATES.clear();
            }
            return DATES.computeIfAbsent(text, first -> Optional.ofNullable(headers.getInstant(name)));
        }

        /** Returns the decompressed body; empty if it was not wanted. */
        public byte[] body() {
            return body;
        }

        /** Returns the time until the headers arrived. */
        public int millis() {
            return millis;
        }

        /** Tells whether the content type is HTML or XHTML, or is missing and so leaves that open. */
        public boolean mayBeHtml() {
            return mayBeHtml(header("Content-Type"));
        }

        /** Tells whether this content type is HTML or XHTML, or is empty. */
        public static boolean mayBeHtml(String type) {
            return type.isBlank()
                    || type.regionMatches(true, 0, "text/html", 0, 9)
                    || type.regionMatches(true, 0, "application/xhtml+xml", 0, 21);
        }

        public boolean isRedirect() {
            return status == 301 || status == 302 || status == 303 || status == 307 || status == 308;
        }

        /** Returns where a redirect leads, if that is a web address. */
        public Optional<Url> redirectTarget() {
            return isRedirect() && !header("Location").isEmpty()
                    ? url.tryResolve(header("Location"))
                    : Optional.empty();
        }

        /** Returns how long a 429 or 503 asks us to wait. */
        public Optional<Duration> retryAfter() {
            if (status != 429 && status != 503) {
                return Optional.empty();
            }
            String value = header("Retry-After");
            return value.matches("[0-9]{1,9}")
                    ? Optional.of(Duration.ofSeconds(Long.parseLong(value)))
                    : date("Retry-After")
                            .map(until -> Duration.between(date("Date").orElseGet(Instant::now), until));
        }

        @Override
        public String describe() {
            return "answered " + status
                    + retryAfter()
                            .map(wait -> " and asked for a pause of " + wait.toSeconds() + " s")
                            .orElse("");
        }

        @Override
        public boolean isPassingFailure() {
            return status >= 500 || status == 429 || status == 408;
        }
    }

    /**
     * The body is past the limit.
     *
     * @param limit in bytes, after decompression
     */
    record TooLarge(int limit) implements FetchOutcome {
        @Override
        public String describe() {
            return "is larger than " + limit + " bytes (--max-page-bytes)";
        }

        @Override
        public boolean isPassingFailure() {
            return false;
        }
    }

    /**
     * No whole answer came.
     *
     * @param describe why not
     * @param timedOut whether the time ran out
     * @param isPassingFailure false if the request can never succeed, as with a refused address
     */
    record Failed(String describe, boolean timedOut, boolean isPassingFailure) implements FetchOutcome {}
}
