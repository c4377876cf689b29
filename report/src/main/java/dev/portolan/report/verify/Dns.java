package dev.portolan.report.verify;

import java.io.IOException;
import java.net.InetAddress;
import java.util.List;

/** Looks names up, and unlike {@link InetAddress} tells "there is none" from "no answer came". */
public interface Dns {
    /** Returns the names that an address claims; none if it has none. */
    List<String> namesOf(InetAddress address) throws IOException;

    /** Returns the name's addresses of the same family as {@code like}. */
    List<InetAddress> addressesOf(String name, InetAddress like) throws IOException;

    /** Asks this machine's name servers. */
    static Dns ofSystem() {
        return new NameServers("dns:");
    }
}
