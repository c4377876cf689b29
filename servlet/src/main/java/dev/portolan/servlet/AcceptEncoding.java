package dev.portolan.servlet;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses between gzip and no encoding, by RFC 9110, section 12.5.3. */
final class AcceptEncoding {
    private static final Pattern MEMBER =
            Pattern.compile("\\s*+(?:x-(?=gzip))?(gzip|identity|\\*)\\s*+(?:;\\s*+q=([01](?:\\.\\d{0,3})?)\\s*+)?");

    private AcceptEncoding() {}

    /** Tells whether gzip is acceptable, and no less so than plain bytes. Malformed members count for nothing. */
    static boolean prefersGzip(String header) {
        Map<String, Double> weights = new HashMap<>();
        for (String member : header.toLowerCase(Locale.ROOT).split(",", -1)) {
            Matcher match = MEMBER.matcher(member);
            if (match.matches()) {
                weights.put(match.group(1), match.group(2) == null ? 1 : Double.parseDouble(match.group(2)));
            }
        }
        double others = weights.getOrDefault("*", 0.0);
        double gzip = weights.getOrDefault("gzip", others);
        return gzip > 0 && gzip >= weights.getOrDefault("identity", others);
    }
}
