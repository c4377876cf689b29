package dev.portolan.builder.source.visits;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.state.Database;
import dev.portolan.protocol.sort.ByteReader;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A site's random key, which turns a visitor into a number that means nothing on another page or site. For one thread. */
public final class SiteKey {
    private final byte[] key;
    private final MessageDigest digest;

    /** Reads the key, making it if there is none yet. */
    public SiteKey(Database database) {
        key = database.first("SELECT key FROM visit_key", row -> row.getBytes(1))
                .orElseGet(() -> {
                    byte[] made = new byte[16];
                    new SecureRandom().nextBytes(made);
                    database.update("INSERT INTO visit_key VALUES (?)", (Object) made);
                    return made;
                });
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java runtime has SHA-256", e);
        }
    }

    /** Returns a keyed hash of any text. */
    public long hash(String text) {
        digest.update(key);
        return new ByteReader(digest.digest(text.getBytes(UTF_8))).getLong();
    }

    int visitor(String address, String path) {
        return (int) hash(network(address) + " " + path);
    }

    /** One IPv6 client changes its address within its /64 from day to day. */
    private static String network(String address) {
        if (address.indexOf(':') < 0 || address.indexOf('.') >= 0) {
            return address.substring(address.lastIndexOf(':') + 1);
        }
        int groups = address.replace("::", ":").split(":", -1).length;
        String full = address.toLowerCase(Locale.ROOT).replace("::", ":0".repeat(Math.max(0, 8 - groups)) + ":");
        return Stream.of(full.split(":", -1))
                .limit(4)
                .map(group -> "0".repeat(Math.max(0, 4 - group.length())) + group)
                .collect(Collectors.joining());
    }
}
