package dev.portolan.builder.source.logs;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request whose fields have names, as in JSON and W3C logs. Each field goes by many, of which the first found counts. */
final class NamedFields {
    private static final List<String> TIME = List.of(
            "time_iso8601",
            "time_local",
            "ts",
            "timestamp",
            "@timestamp",
            "time",
            "datetime",
            "date",
            "msec",
            "timestamp(ms)");
    private static final List<String> HOST = List.of(
            "x-host-header", "request.host", "http_host", "host", "cs-host", "cs(host)", "vhost", "server_name");
    private static final List<String> METHOD = List.of("request.method", "request_method", "method", "cs-method");
    private static final List<String> TARGET = List.of("request.uri", "request_uri", "cs-uri");
    private static final List<String> PATH = List.of("cs-uri-stem", "uri", "path", "url");
    private static final List<String> QUERY = List.of("cs-uri-query", "args", "query_string", "query");
    private static final List<String> REQUEST = List.of("request", "request_line");
    private static final List<String> STATUS =
            List.of("status", "sc-status", "status_code", "response_status", "response");
    private static final List<String> AGENT = List.of(
            "request.headers.user-agent",
            "http_user_agent",
            "user_agent",
            "useragent",
            "cs(user-agent)",
            "user-agent",
            "agent",
            "ua");
    private static final List<String> PEER = List.of(
            "request.client_ip",
            "request.remote_ip",
            "request.remote_addr",
            "client_ip",
            "remote_addr",
            "remote_ip",
            "c-ip",
            "ip",
            "client");
    private static final List<String> FORWARDED = List.of(
            "http_cf_connecting_ip",
            "cf_connecting_ip",
            "request.headers.cf-connecting-ip",
            "http_x_forwarded_for",
            "x_forwarded_for",
            "x-forwarded-for",
            "cs(x-forwarded-for)",
            "request.headers.x-forwarded-for",
            "forwarded_for",
            "xff",
            "http_x_real_ip");

    private final Function<String, @Nullable String> fields;

    /** Takes a way to look up a field by its lower-case name. */
    NamedFields(Function<String, @Nullable String> fields) {
        this.fields = fields;
    }

    /** Returns null unless there is a time, a status and a target. */
    @Nullable
    LogLine toLine() {
        String day = get(List.of("date"));
        long second =
                LogTimes.any(day.length() == 10 && day.charAt(4) == '-' ? day + " " + get(List.of("time")) : get(TIME));
        int status = LogLine.status(get(STATUS));
        String address = ClientAddresses.choose(get(FORWARDED), get(PEER));
        // Caddy logs every header, so one that is missing was not sent.
        String agent = has(AGENT) || has(List.of("request.uri")) ? decoded(get(AGENT)) : null;
        String target = get(TARGET);
        String request = get(REQUEST);
        if (target.isEmpty() && request.indexOf(' ') > 0) {
            return LogLine.ofRequest(second, get(HOST), request, status, address, agent);
        }
        if (!has(TARGET) && !has(PATH) && !has(REQUEST)) {
            return null;
        }
        if (target.isEmpty()) {
            target = request.startsWith("/") ? request : get(PATH);
            target += get(QUERY).isEmpty() || target.contains("?") ? "" : "?" + get(QUERY);
        }
        // CloudFront encodes the request's percent signs once more.
        target = has(List.of("x-edge-location")) ? target.replace("%25", "%") : target;
        return LogLine.of(second, get(HOST), has(METHOD) ? get(METHOD) : "GET", target, status, address, agent);
    }

    /** IIS writes a space as a plus sign, and CloudFront encodes it once or twice. */
    private static String decoded(String agent) {
        return agent.indexOf(' ') >= 0
                ? agent
                : agent.replace("%2520", " ").replace("%20", " ").replace('+', ' ');
    }

    private boolean has(List<String> names) {
        for (String name : names) {
            if (fields.apply(name) != null) {
                return true;
            }
        }
        return false;
    }

    private String get(List<String> names) {
        for (String name : names) {
            String value = fields.apply(name);
            if (value != null && !LogLine.absent(value).isEmpty()) {
                return value;
            }
        }
        return "";
    }
}
