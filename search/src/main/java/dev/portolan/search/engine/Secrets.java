package dev.portolan.search.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.text.FileBytes;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads and hides keys. */
public final class Secrets {
    /** The largest key file that is read. */
    private static final int MAX_FILE_BYTES = 64 * 1024;

    private Secrets() {}

    /**
     * Returns the text of a small file or a pipe. The error leaves the name out, as users put the key itself there.
     *
     * @param flag the option that named the file
     */
    public static String read(Path file, String flag) {
        try (InputStream in = Files.newInputStream(file)) {
            return FileBytes.text(in.readNBytes(MAX_FILE_BYTES), UTF_8, CodingErrorAction.REPLACE)
                    .strip();
        } catch (IOException e) {
            throw Failure.badInput(
                    "the file that " + flag + " names " + (Files.exists(file) ? "cannot be read" : "does not exist")
                            + ". Give the path of the file that holds the key, not the key itself.");
        }
    }

    /** Returns the key in the file, if one was named, or else in the environment variable. */
    public static Optional<String> from(@Nullable Path file, String flag, String variable) {
        return file != null
                ? Optional.of(read(file, flag))
                : Optional.ofNullable(System.getenv(variable))
                        .map(String::strip)
                        .filter(key -> !key.isEmpty());
    }

    /** Replaces each secret, plain or as it stands in an address, with three asterisks. */
    public static String hide(String text, Collection<String> secrets) {
        String hidden = text;
        for (String secret : secrets) {
            hidden = hidden.replace(secret, "***").replace(URLEncoder.encode(secret, UTF_8), "***");
        }
        return hidden;
    }
}
