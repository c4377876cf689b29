package dev.portolan.builder.source.logs;

import org.jspecify.annotations.Nullable;

/** The Common and Combined formats, with a virtual host in front or further fields behind. */
final class CommonFormat {
    private CommonFormat() {}

    /** Returns null unless the line is one of these, and whole. */
    static @Nullable LogLine parse(String line) {
        int timeEnd = line.indexOf("] \"");
        int timeStart = timeEnd < 0 ? -1 : line.lastIndexOf('[', timeEnd);
        int requestEnd = timeStart < 2 ? -1 : Quoted.end(line, timeEnd + 2);
        if (requestEnd < 0 || line.length() < requestEnd + 7 || line.charAt(requestEnd + 5) != ' ') {
            return null;
        }
        long second = LogTimes.common(line, timeStart + 1);
        second = second >= 0 ? second : LogTimes.any(line.substring(timeStart + 1, timeEnd));

        String agent = null;
        String forwarded = "";
        int referrer = line.indexOf('"', requestEnd + 1);
        if (referrer >= 0) {
            int referrerEnd = Quoted.end(line, referrer);
            int agentStart = referrerEnd < 0 ? -1 : line.indexOf('"', referrerEnd + 1);
            int agentEnd = agentStart < 0 ? -1 : Quoted.end(line, agentStart);
            if (agentEnd < 0) {
                return null;
            }
            agent = line.substring(agentStart + 1, agentEnd);
            forwarded = forwardedAfter(line, agentEnd);
        }

        // In front stand "[host] client ident user", where the client may be a list and the user may hold spaces.
        int firstEnd = line.indexOf(' ');
        int secondEnd = line.indexOf(' ', firstEnd + 1);
        String first = line.substring(0, firstEnd);
        String next = line.substring(firstEnd + 1, secondEnd);
        boolean hasHost = !first.endsWith(",")
                && !next.equals("-")
                && (ClientAddresses.isAddress(ClientAddresses.first(next)) || line.startsWith(" - - [", secondEnd));
        return LogLine.ofRequest(
                second,
                hasHost ? first : "",
                Quoted.unescape(line.substring(timeEnd + 3, requestEnd)),
                LogTimes.digits(line, requestEnd + 2, 3),
                !forwarded.isEmpty() ? forwarded : hasHost ? next : first,
                agent);
    }

    /** Finds a further quoted field that starts with an address. One with a port is an upstream server's. */
    private static String forwardedAfter(String line, int from) {
        int open = line.indexOf('"', from + 1);
        while (open >= 0) {
            int close = Quoted.end(line, open);
            if (close < 0) {
                break;
            }
            String address = line.substring(open + 1, close).split(",", 2)[0].strip();
            if (ClientAddresses.isAddress(address)) {
                return address;
            }
            open = line.indexOf('"', close + 1);
        }
        return "";
    }
}
