package dev.portolan.report.verify;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.regex.Pattern;

/** The network addresses that share their first {@code bits} with one. */
public record AddressRange(InetAddress start, int bits) {
    private static final Pattern LITERAL =
            Pattern.compile("((25[0-5]|2[0-4]\\d|1?\\d?\\d)(\\.(?=.)|$)){4}|[0-9a-fA-F]*:[0-9a-fA-F:.]+");

    /** Reads an address in digits. A host's name is none, and is never looked up. */
    public static Optional<InetAddress> literal(String text) {
        try {
            return LITERAL.matcher(text).matches()
                    ? Optional.of(InetAddress.getByName(text.contains(":") ? "[" + text + "]" : text))
                    : Optional.empty();
        } catch (UnknownHostException malformed) {
            return Optional.empty();
        }
    }

    /** Reads {@code 157.55.39.0/24}, or a single address. */
    static Optional<AddressRange> parse(String text) {
        String[] parts = text.strip().split("/", 2);
        return literal(parts[0])
                .filter(start -> parts.length == 1 || parts[1].matches("\\d{1,3}"))
                .map(start -> new AddressRange(start, parts.length == 1 ? 128 : Integer.parseInt(parts[1])));
    }

    boolean contains(InetAddress address) {
        byte[] first = start.getAddress();
        byte[] other = address.getAddress();
        int free = Math.max(0, first.length * 8 - bits);
        return first.length == other.length
                && new BigInteger(1, first).xor(new BigInteger(1, other)).bitLength() <= free;
    }
}
