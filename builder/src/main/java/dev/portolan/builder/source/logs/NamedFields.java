package dev.portolan.builder.source.logs;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request whose fields have names, as in JSON and W3C logs. Each field goes by many, of which the first found counts. */
final class NamedFields {
    /** Every name that is known, in lower case, with its place among a line's values. */
    private static final Map<String, Integer> SLOTS = new HashMap<>();

    private static final int[] TIME =
            slots("time_iso8601 time_local ts timestamp @timestamp time datetime date msec timestamp(ms)");
    private static final int[] DAY = slots("date");
    private static final int[] TIME_OF_DAY = slots("time");
    private static final int[] HOST =
            slots("x-host-header request.host http_host host cs-host cs(host) vhost server_name");
    private static final int[] METHOD = slots("request.method request_method method cs-method");
    private static final int[] TARGET = slots("request.uri request_uri cs-uri");
    private static final int[] PATH = slots("cs-uri-stem uri path url");
    private static final int[] QUERY = slots("cs-uri-query args query_string query");
    private static final int[] REQUEST = slots("request request_line");
    private static final int[] STATUS = slots("status sc-status status_code response_status response");
    private static final int[] AGENT =
            slots("request.headers.user-agent http_user_agent user_agent useragent cs(user-agent) user-agent agent ua");
    private static final int[] PEER = slots(
            "request.client_ip request.remote_ip request.remote_addr client_ip remote_addr remote_ip c-ip ip client");
    private static final int[] FORWARDED =
            slots("http_cf_connecting_ip cf_connecting_ip request.headers.cf-connecting-ip http_x_forwarded_for"
                    + " x_forwarded_for x-forwarded-for cs(x-forwarded-for) request.headers.x-forwarded-for"
                    + " forwarded_for xff http_x_real_ip");
    private static final int[] OF_CADDY = slots("request.uri");
    private static final int[] OF_CLOUDFRONT = slots("x-edge-location");
    private static final int[] WRAPPED = slots("log");

    private final @Nullable String[] values = new String[SLOTS.size()];

    private static int[] slots(String names) {
        return Stream.of(names.split(" ", -1))
                .mapToInt(name -> SLOTS.computeIfAbsent(name, first -> SLOTS.size()))
                .toArray();
    }

    /** Returns where the value of this name goes, or -1 if it is of no use. */
    static int slotOf(String name) {
        return SLOTS.getOrDefault(name.toLowerCase(Locale.ROOT), -1);
    }

    void set(int slot, String value) {
        values[slot] = value;
    }

    /** Returns the server's own line, if this is Docker's record of it, and otherwise "". */
    String wrapped() {
        return get(WRAPPED).strip();
    }

    /** Returns null unless there is a time, a status and a target. */
    @Nullable
    LogLine toLine() {
        String day = get(DAY);
        long second =
                LogTimes.any(day.length() == 10 && day.charAt(4) == '-' ? day + " " + get(TIME_OF_DAY) : get(TIME));
        int status = LogLine.status(get(STATUS));
        String address = ClientAddresses.choose(get(FORWARDED), get(PEER));
        // Caddy logs every header, so one that is missing was not sent.
        String agent = has(AGENT) || has(OF_CADDY) ? decoded(get(AGENT)) : null;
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
        target = has(OF_CLOUDFRONT) ? target.replace("%25", "%") : target;
        return LogLine.of(second, get(HOST), has(METHOD) ? get(METHOD) : "GET", target, status, address, agent);
    }

    /** IIS writes a space as a plus sign, and CloudFront encodes it once or twice. */
    private static String decoded(String agent) {
        return agent.indexOf(' ') >= 0
                ? agent
                : agent.replace("%2520", " ").replace("%20", " ").replace('+', ' ');
    }

    private boolean has(int[] slots) {
        for (int slot : slots) {
            if (values[slot] != null) {
                return true;
            }
        }
        return false;
    }

    private String get(int[] slots) {
        for (int slot : slots) {
            String value = values[slot];
            if (value != null && !LogLine.absent(value).isEmpty()) {
                return value;
            }
        }
        return "";
    }
}
