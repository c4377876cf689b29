package dev.portolan.servlet;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Answers a GET or HEAD request. It never calls {@code sendError}, whose page might tell a visitor too much. */
final class Answers {
    private Answers() {}

    static void file(HttpServletRequest request, HttpServletResponse response, Version.File file, String type)
            throws IOException {
        boolean gzip = AcceptEncoding.prefersGzip(header(request, "Accept-Encoding"));
        Content.Variant variant = file.content().variant(gzip);
        long modified = file.modified().toEpochMilli();
        int status = status(request, variant.etag(), modified);
        response.setStatus(status);
        response.addHeader("Vary", "Accept-Encoding");
        // A cache that guessed a lifetime would outlast invalidations, and keep an index whose parts are gone.
        response.setHeader("Cache-Control", "no-cache");
        response.setHeader("ETag", variant.etag());
        response.setDateHeader("Last-Modified", modified);
        if (status == HttpServletResponse.SC_PRECONDITION_FAILED) {
            return;
        }
        // Left unsaid in a 304, Jetty would give the length as 0, which RFC 9110 forbids in section 8.6.
        response.setContentLength(variant.length());
        if (status == HttpServletResponse.SC_OK) {
            response.setContentType(type + ";charset=UTF-8");
            if (gzip) {
                response.setHeader("Content-Encoding", "gzip");
            }
            if (request.getMethod().equals("GET")) {
                file.content().copy(variant, response.getOutputStream());
            }
        }
    }

    static void unavailable(HttpServletResponse response, Duration retryAfter) {
        response.setStatus(HttpServletResponse.SC_SERVICE_UNAVAILABLE);
        response.setHeader(
                "Retry-After", Long.toString(retryAfter.plusMillis(999).toSeconds()));
        response.setHeader("Cache-Control", "no-store");
        response.setContentLength(0);
    }

    /** Weighs the preconditions in the order of RFC 9110, section 13.2.2. */
    private static int status(HttpServletRequest request, String etag, long modified) {
        String ifMatch = header(request, "If-Match");
        boolean expected = ifMatch.isEmpty()
                ? modified <= date(request, "If-Unmodified-Since").orElse(Long.MAX_VALUE)
                : namesAny(ifMatch, List.of("*", etag));
        if (!expected) {
            return HttpServletResponse.SC_PRECONDITION_FAILED;
        }
        String ifNoneMatch = header(request, "If-None-Match");
        boolean known = ifNoneMatch.isEmpty()
                ? modified <= date(request, "If-Modified-Since").orElse(Long.MIN_VALUE)
                : namesAny(ifNoneMatch, List.of("*", etag, "W/" + etag));
        return known ? HttpServletResponse.SC_NOT_MODIFIED : HttpServletResponse.SC_OK;
    }

    private static boolean namesAny(String list, List<String> tags) {
        return Stream.of(list.split(",", -1)).map(String::strip).anyMatch(tags::contains);
    }

    /** Returns all lines of a header as one list, or "". */
    private static String header(HttpServletRequest request, String name) {
        return String.join(",", Collections.list(request.getHeaders(name)));
    }

    /** A date that is malformed, or given twice, counts as none. */
    private static OptionalLong date(HttpServletRequest request, String name) {
        try {
            long date = Collections.list(request.getHeaders(name)).size() == 1 ? request.getDateHeader(name) : -1;
            return date == -1 ? OptionalLong.empty() : OptionalLong.of(date);
        } catch (IllegalArgumentException malformed) {
            return OptionalLong.empty();
        }
    }
}
