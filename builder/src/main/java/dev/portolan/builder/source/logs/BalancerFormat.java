package dev.portolan.builder.source.logs;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The logs of AWS's application and classic load balancers. The classic one lacks the first field. */
final class BalancerFormat {
    private BalancerFormat() {}

    static @Nullable LogLine parse(String line) {
        List<String> fields = Quoted.split(line);
        int time = fields.size() < 13
                ? -1
                : fields.get(0).endsWith("Z") ? 0 : fields.get(1).endsWith("Z") ? 1 : -1;
        if (time < 0 || fields.size() < time + 13) {
            return null;
        }
        String client = fields.get(time + 2);
        return LogLine.ofRequest(
                LogTimes.any(fields.get(time)),
                "",
                Quoted.unescape(fields.get(time + 11)),
                LogLine.status(fields.get(time + 7)),
                client.substring(0, Math.max(0, client.lastIndexOf(':'))),
                fields.get(time + 12));
    }
}
