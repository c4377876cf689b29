package dev.portolan.builder.source.logs;

import java.util.HexFormat;

/** Clients' network addresses as logs write them. */
final class ClientAddresses {
    private ClientAddresses() {}

    /** Returns the first of a list, as in X-Forwarded-For, without brackets or a port. */
    static String first(String list) {
        int comma = list.indexOf(',');
        String address = (comma < 0 ? list : list.substring(0, comma)).strip();
        if (address.startsWith("[") && address.indexOf(']') > 0) {
            return address.substring(1, address.indexOf(']'));
        }
        int colon = address.indexOf(':');
        return colon > 0 && colon == address.lastIndexOf(':') ? address.substring(0, colon) : address;
    }

    /** Returns the forwarded address if there is one, and otherwise the peer's. */
    static String choose(String forwarded, String peer) {
        return isAddress(first(forwarded)) ? forwarded : peer;
    }

    /** Tells whether the text has the shape of an IPv4 or IPv6 address. */
    static boolean isAddress(String text) {
        int dots = 0;
        int colons = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            dots += c == '.' ? 1 : 0;
            colons += c == ':' ? 1 : 0;
            if (c != '.' && c != ':' && !HexFormat.isHexDigit(c)) {
                return false;
            }
        }
        return (dots == 3 && colons != 1) || colons == 7 || text.contains("::");
    }
}
