package dev.portolan.protocol.url;

import java.util.Arrays;

/** RFC 3492. The JDK's encoder is reachable only through IDNA 2003, which maps some letters to other domains. */
final class Punycode {
    private static final String DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789";
    private static final int BASE = 36;
    private static final int MAX_THRESHOLD = 26;

    private Punycode() {}

    static String encodeLabel(String label) {
        int[] points = label.codePoints().toArray();
        int[] wide =
                Arrays.stream(points).filter(c -> c >= 128).distinct().sorted().toArray();
        if (wide.length == 0) {
            return label;
        }
        StringBuilder out = new StringBuilder();
        Arrays.stream(points).filter(c -> c < 128).forEach(out::appendCodePoint);
        int basic = out.length();
        out.append(basic > 0 ? "-" : "");
        int placed = basic;
        int next = 128;
        int bias = 72;
        long delta = 0;
        for (int point : wide) {
            delta += (long) (point - next) * (placed + 1);
            for (int c : points) {
                if (c < point) {
                    delta++;
                } else if (c == point) {
                    appendNumber(delta, bias, out);
                    bias = adapt(placed == basic ? delta / 700 : delta / 2, placed + 1);
                    delta = 0;
                    placed++;
                }
            }
            delta++;
            next = point + 1;
        }
        return "xn--" + out;
    }

    private static void appendNumber(long number, int bias, StringBuilder out) {
        long rest = number;
        for (int k = BASE; ; k += BASE) {
            int threshold = Math.max(1, Math.min(MAX_THRESHOLD, k - bias));
            if (rest < threshold) {
                out.append(DIGITS.charAt((int) rest));
                return;
            }
            out.append(DIGITS.charAt((int) (threshold + (rest - threshold) % (BASE - threshold))));
            rest = (rest - threshold) / (BASE - threshold);
        }
    }

    private static int adapt(long dampedDelta, int count) {
        long delta = dampedDelta + dampedDelta / count;
        int k = 0;
        for (; delta > (BASE - 1) * MAX_THRESHOLD / 2; k += BASE) {
            delta /= BASE - 1;
        }
        return (int) (k + BASE * delta / (delta + 38));
    }
}
