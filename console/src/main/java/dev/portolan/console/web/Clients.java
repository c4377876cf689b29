package dev.portolan.console.web;

import dev.portolan.report.verify.AddressRange;
import java.net.InetAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells who is asking: an IPv4 address or an IPv6 network. */
final class Clients {
    private static final Pattern DECORATION = Pattern.compile("[\\[\\]]|%.*");

    private Clients() {}

    /** Returns the address that the nearest proxy saw, from the values of X-Forwarded-For. */
    static Optional<InetAddress> forwarded(List<String> headers) {
        String chain = String.join(",", headers);
        return literal(chain.substring(chain.lastIndexOf(',') + 1).strip());
    }

    static Optional<InetAddress> literal(String text) {
        return AddressRange.literal(DECORATION.matcher(text).replaceAll(""));
    }

    static String nameOf(InetAddress address) {
        byte[] bytes = address.getAddress();
        return HexFormat.of().formatHex(bytes, 0, Math.min(8, bytes.length));
    }
}
