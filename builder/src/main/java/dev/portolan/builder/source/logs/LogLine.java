package dev.portolan.builder.source.logs;

import dev.portolan.builder.source.visits.Hit;
import dev.portolan.protocol.url.Url;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A line that was understood.
 *
 * @param host the host that was asked, perhaps with a port, or "" if the line does not say
 * @param hit the request; its target is "" if it was no HTTP request at all
 */
record LogLine(String host, Hit hit) {
    /** Takes a request line: "GET /path HTTP/1.1". */
    static @Nullable LogLine ofRequest(
            long second, String host, String request, int status, String address, @Nullable String agent) {
        int space = request.indexOf(' ');
        int last = request.lastIndexOf(' ');
        int end = last > space && request.startsWith("HTTP/", last + 1) ? last : request.length();
        return space < 0
                ? of(second, host, "", "", status, address, agent)
                : of(
                        second,
                        host,
                        request.substring(0, space),
                        request.substring(space + 1, end),
                        status,
                        address,
                        agent);
    }

    /** Returns null if the time or the status is none. A target may be a whole URL, whose host then counts. */
    static @Nullable LogLine of(
            long second,
            String host,
            String method,
            String target,
            int status,
            String address,
            @Nullable String agent) {
        if (second < 0 || status < 0) {
            return null;
        }
        String named = absent(host);
        String path = target;
        if (!target.startsWith("/")) {
            Optional<Url> url = Url.tryParse(target);
            named = url.map(Url::host).orElse(named);
            path = url.map(Url::pathAndQuery).orElse("");
        }
        return new LogLine(
                named,
                new Hit(
                        second,
                        method,
                        path,
                        status,
                        ClientAddresses.first(absent(address)),
                        agent == null ? null : absent(agent)));
    }

    /** Logs write a hyphen for what is absent. */
    static String absent(String value) {
        return value.equals("-") ? "" : value;
    }

    /** Returns the status that the text is, or -1. */
    static int status(String written) {
        // A log that went through a spreadsheet or a data frame has 200.0.
        String text = written.endsWith(".0") ? written.substring(0, written.length() - 2) : written;
        return text.equals("-")
                ? 0
                : text.isEmpty() || text.length() > 3 ? -1 : LogTimes.digits(text, 0, text.length());
    }
}
