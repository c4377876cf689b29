package dev.portolan.console.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.protocol.names.FileNames;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Makes and hides random secrets. */
public final class Keys {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Keys() {}

    /** Returns 128 random bits as 32 hexadecimal digits. */
    public static String random() {
        byte[] bytes = new byte[16];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    public static String digest(String secret) {
        return FileNames.digest(secret.getBytes(UTF_8));
    }
}
