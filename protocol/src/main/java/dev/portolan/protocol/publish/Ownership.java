package dev.portolan.protocol.publish;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.protocol.entry.Limits;
import dev.portolan.protocol.names.FileNames;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Tells our files from other people's. Most carry a marker comment. A text sitemap may hold nothing but URLs, so the
 * digests of ours stand in a small hidden file beside them.
 */
public final class Ownership {
    private static final String DIGESTS = ".sitemap-digests";

    /** The marker stands within this many bytes of the start. */
    public static final int MARKER_WITHIN_BYTES = 256;

    private Ownership() {}

    /** Tells whether Portolan wrote this file. */
    public static boolean isOurs(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        String name = String.valueOf(file.getFileName());
        if (isUnmarked(name)) {
            return Files.size(file) <= Limits.MAX_BYTES
                    && digestsIn(file.resolveSibling(DIGESTS)).contains(FileNames.digest(Files.readAllBytes(file)));
        }
        return isMarked(name, Files.newInputStream(file));
    }

    /** Tells whether the content of a file of this name carries our marker, and closes it. */
    public static boolean isMarked(String name, InputStream raw) throws IOException {
        try (raw;
                InputStream in = name.endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
            return hasMarker(in.readNBytes(MARKER_WITHIN_BYTES));
        } catch (ZipException | EOFException e) {
            return false;
        }
    }

    /** Tells whether these bytes start as a file of ours does. */
    public static boolean hasMarker(byte[] start) {
        return new String(start, 0, Math.min(start.length, MARKER_WITHIN_BYTES), ISO_8859_1)
                .contains("<!-- " + FileNames.MARKER);
    }

    static boolean isUnmarked(String name) {
        return name.endsWith(".txt");
    }

    /** Claims files that are about to arrive, while still claiming those that they replace. */
    static void claimAlso(Path folder, Set<String> digests) throws IOException {
        Set<String> both = new TreeSet<>(digests);
        both.addAll(digestsIn(folder.resolve(DIGESTS)));
        claimOnly(folder, both);
    }

    static void claimOnly(Path folder, Set<String> digests) throws IOException {
        Path file = folder.resolve(DIGESTS);
        if (digests.isEmpty()) {
            Files.deleteIfExists(file);
        } else if (!digests.equals(digestsIn(file))) {
            SafeFiles.replace(file, (String.join("\n", new TreeSet<>(digests)) + "\n").getBytes(UTF_8));
        }
    }

    private static Set<String> digestsIn(Path file) throws IOException {
        return Files.exists(file) ? Set.copyOf(Files.readAllLines(file, ISO_8859_1)) : Set.of();
    }
}
