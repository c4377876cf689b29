package dev.portolan.protocol.url;

import dev.portolan.protocol.url.percent.PercentEncoding;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The normal form of a host and port. Nothing here asks DNS. */
final class Hosts {
    private static final int MAX_NAME = 253;
    private static final Pattern IGNORED =
            Pattern.compile("[\\u00AD\\u034F\\u200B\\u2060\\u2064\\uFE00-\\uFE0F\\uFEFF]");
    private static final Pattern FORBIDDEN =
            Pattern.compile("[^a-z0-9._\\-\\p{L}\\p{M}\\p{N}\\p{So}\\u200C\\u200D\\u00B7\\u30FB]|\\uFFFD");
    private static final Pattern NUMBER = Pattern.compile("[0-9]+|0x[0-9a-f]*");
    private static final Pattern IPV6 = Pattern.compile("\\[[0-9a-fA-F.]*:[0-9a-fA-F:.]*]");

    private Hosts() {}

    /** Tells whether the span is a lower-case ASCII name, with no port, that cannot be read as an IP address. */
    static boolean isPlainName(String text, int from, int to) {
        char previous = '.';
        char lastLabelStart = '0';
        for (int i = from; i < to; i++) {
            char c = text.charAt(i);
            if (c == '.' ? previous == '.' : !((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-')) {
                return false;
            }
            lastLabelStart = previous == '.' ? c : lastLabelStart;
            previous = c;
        }
        return lastLabelStart >= 'a' && to - from <= MAX_NAME;
    }

    static String normalize(String given, String authority, int defaultPort) {
        int colon = authority.lastIndexOf(':');
        if (colon < authority.lastIndexOf(']')) {
            colon = -1;
        }
        String host = host(given, colon < 0 ? authority : authority.substring(0, colon));
        int port = colon < 0 || colon == authority.length() - 1 ? defaultPort : port(given, authority, colon + 1);
        return port == defaultPort ? host : host + ":" + port;
    }

    private static int port(String given, String authority, int from) {
        int port = 0;
        for (int i = from; i < authority.length() && port >= 0; i++) {
            int digit = authority.charAt(i) - '0';
            port = digit < 0 || digit > 9 || port > 0xFFFF ? -1 : port * 10 + digit;
        }
        if (port < 1 || port > 0xFFFF) {
            throw new InvalidUrlException(given, "has a port that is not a number from 1 to 65535");
        }
        return port;
    }

    private static String host(String given, String host) {
        if (isPlainName(host, 0, host.length()) || isPlainIpv4(host)) {
            return host;
        }
        if (host.isEmpty()) {
            throw new InvalidUrlException(given, "has no host");
        }
        String normal = host.startsWith("[") ? ipv6(host) : nameOrIpv4(host);
        if (normal == null) {
            throw new InvalidUrlException(given, "has an invalid host");
        }
        return normal;
    }

    private static boolean isPlainIpv4(String host) {
        int dots = 0;
        int value = -1;
        for (int i = 0; i < host.length(); i++) {
            char c = host.charAt(i);
            if (c == '.' && value >= 0) {
                dots++;
                value = -1;
            } else if (c >= '0' && c <= '9' && value != 0 && value <= 255) {
                value = Math.max(value, 0) * 10 + (c - '0');
            } else {
                return false;
            }
            if (value > 255) {
                return false;
            }
        }
        return dots == 3 && value >= 0;
    }

    /** Maps names as UTS 46 does without its transitional rules; {@code java.net.IDN} would turn ß into another host. */
    private static @Nullable String nameOrIpv4(String host) {
        StringBuilder lower = new StringBuilder();
        Normalizer.normalize(IGNORED.matcher(PercentEncoding.decode(host)).replaceAll(""), Normalizer.Form.NFKC)
                .codePoints()
                .forEach(
                        c -> lower.append(c == '。' ? "." : Character.toString(c).toLowerCase(Locale.ROOT)));
        String name = Normalizer.normalize(lower, Normalizer.Form.NFC);
        String dot = name.endsWith(".") ? "." : "";
        List<String> labels =
                List.of(name.substring(0, name.length() - dot.length()).split("\\.", -1));
        if (name.length() > MAX_NAME
                || labels.contains("")
                || FORBIDDEN.matcher(name).find()) {
            return null;
        }
        if (NUMBER.matcher(labels.get(labels.size() - 1)).matches()) {
            return ipv4(labels);
        }
        String ascii = labels.stream().map(Punycode::encodeLabel).collect(Collectors.joining(".", "", dot));
        return ascii.length() > MAX_NAME ? null : ascii;
    }

    /** Browsers also read octal, hexadecimal and short forms: {@code 0x7f.1} is 127.0.0.1. */
    private static @Nullable String ipv4(List<String> parts) {
        long address = 0;
        for (int i = 0; i < parts.size(); i++) {
            String part = parts.get(i);
            int bits = i < parts.size() - 1 ? 8 : 32 - 8 * i;
            long value;
            try {
                value = !NUMBER.matcher(part).matches() ? -1 : part.equals("0x") ? 0 : Long.decode(part);
            } catch (NumberFormatException e) {
                return null;
            }
            if (parts.size() > 4 || value < 0 || value >= 1L << bits) {
                return null;
            }
            address = (address << bits) | value;
        }
        return (address >> 24) + "." + ((address >> 16) & 255) + "." + ((address >> 8) & 255) + "." + (address & 255);
    }

    /** The form of RFC 5952: lower case, no leading zeros, the longest run of zero groups left out. */
    private static @Nullable String ipv6(String host) {
        if (!IPV6.matcher(host).matches()) {
            return null;
        }
        byte[] bytes;
        try {
            bytes = InetAddress.getByName(host).getAddress();
        } catch (UnknownHostException e) {
            return null;
        }
        ByteBuffer groups = bytes.length == 16
                ? ByteBuffer.wrap(bytes)
                : ByteBuffer.allocate(16).putShort(10, (short) -1).put(12, bytes);
        String full = IntStream.range(0, 8)
                .mapToObj(i -> Integer.toHexString(groups.getChar(2 * i)))
                .collect(Collectors.joining(":", ":", ":"));
        for (int zeros = 8; zeros > 1; zeros--) {
            String run = ":0".repeat(zeros) + ":";
            int at = full.indexOf(run);
            if (at >= 0) {
                String tail = full.substring(at + run.length());
                return "[" + full.substring(Math.min(1, at), at) + "::"
                        + tail.substring(0, Math.max(0, tail.length() - 1)) + "]";
            }
        }
        return "[" + full.substring(1, full.length() - 1) + "]";
    }
}
