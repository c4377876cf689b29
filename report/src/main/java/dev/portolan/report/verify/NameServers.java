package dev.portolan.report.verify;

import java.io.IOException;
import java.net.InetAddress;
import java.util.Collections;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import javax.naming.CompositeName;
import javax.naming.Context;
import javax.naming.NameNotFoundException;
import javax.naming.NamingException;
import javax.naming.directory.Attribute;
import javax.naming.directory.DirContext;
import javax.naming.directory.InitialDirContext;

/** Asks name servers through the JDK's own DNS client. */
public final class NameServers implements Dns {
    private final String provider;

    /** Takes {@code dns:} for the machine's servers, or {@code dns://host:port}. */
    public NameServers(String provider) {
        this.provider = provider;
    }

    /** Returns a name's TXT records. One that holds a space comes in quotes. */
    public List<String> textOf(String name) throws IOException {
        return lookUp(name + ".", "TXT");
    }

    @Override
    public List<String> namesOf(InetAddress address) throws IOException {
        byte[] bytes = address.getAddress();
        StringBuilder name = new StringBuilder();
        for (int i = bytes.length - 1; i >= 0; i--) {
            name.append(
                    bytes.length == 4
                            ? (bytes[i] & 0xFF) + "."
                            : Character.forDigit(bytes[i] & 15, 16) + "." + Character.forDigit((bytes[i] >> 4) & 15, 16)
                                    + ".");
        }
        return lookUp(name + (bytes.length == 4 ? "in-addr.arpa." : "ip6.arpa."), "PTR");
    }

    @Override
    public List<InetAddress> addressesOf(String name, InetAddress like) throws IOException {
        return lookUp(name, like.getAddress().length == 4 ? "A" : "AAAA").stream()
                .flatMap(text -> AddressRange.literal(text).stream())
                .toList();
    }

    @SuppressWarnings({"BanJNDI", "JdkObsolete"}) // Only text records are read, and a Name is never taken for a URL.
    private List<String> lookUp(String name, String type) throws IOException {
        try {
            DirContext context = new InitialDirContext(new Hashtable<>(Map.of(
                    Context.INITIAL_CONTEXT_FACTORY,
                    "com.sun.jndi.dns.DnsContextFactory",
                    Context.PROVIDER_URL,
                    provider,
                    "com.sun.jndi.dns.timeout.retries",
                    "2")));
            try {
                Attribute records = name.matches("[\\w.-]+")
                        ? context.getAttributes(new CompositeName(name), new String[] {type})
                                .get(type)
                        : null;
                return records == null
                        ? List.of()
                        : Collections.list(records.getAll()).stream()
                                .map(String::valueOf)
                                .toList();
            } finally {
                context.close();
            }
        } catch (NameNotFoundException e) {
            return List.of();
        } catch (NamingException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
