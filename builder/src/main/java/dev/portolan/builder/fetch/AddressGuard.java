package dev.portolan.builder.fetch;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.List;

/** A resolver that refuses hosts inside a private network, for addresses that a stranger chose. */
final class AddressGuard implements FetchSettings.Resolver {
    /** A refusal, which no retry can mend. */
    static final class PrivateAddressException extends UnknownHostException {
        PrivateAddressException(String host) {
            super(host + " is a private address, which is not fetched on behalf of a public site");
        }
    }

    private final FetchSettings.Resolver resolver;

    AddressGuard(FetchSettings.Resolver resolver) {
        this.resolver = resolver;
    }

    @Override
    public List<InetAddress> resolve(String host) throws UnknownHostException {
        List<InetAddress> addresses = resolver.resolve(host);
        if (addresses.stream().anyMatch(AddressGuard::isPrivate)) {
            throw new PrivateAddressException(host);
        }
        return addresses;
    }

    static boolean isPrivate(InetAddress address) {
        byte[] bytes = address.getAddress();
        if (bytes.length == 4) {
            return isPrivateIpv4(bytes, 0);
        }
        ByteBuffer groups = ByteBuffer.wrap(bytes);
        if (groups.getLong(0) == 0x0064_FF9B_0000_0000L) {
            return isPrivateIpv4(bytes, 12); // NAT64, RFC 6052
        }
        if (groups.getChar(0) == 0x2002) {
            return isPrivateIpv4(bytes, 2); // 6to4, RFC 3056
        }
        return (bytes[0] & 0xE0) != 0x20; // Only 2000::/3 is global.
    }

    private static boolean isPrivateIpv4(byte[] bytes, int at) {
        int first = bytes[at] & 0xFF;
        int second = bytes[at + 1] & 0xFF;
        return switch (first) {
            case 0, 10, 127 -> true;
            case 100 -> second >= 64 && second < 128;
            case 169 -> second == 254;
            case 172 -> second >= 16 && second < 32;
            case 192 -> second == 168 || (second == 0 && bytes[at + 2] == 0);
            case 198 -> second == 18 || second == 19;
            default -> first >= 224;
        };
    }
}
