package dev.portolan.console.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.failure.Failure;
import dev.portolan.console.store.DataFolder;
import dev.portolan.console.store.Keys;
import dev.portolan.protocol.text.FileBytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** Files that users send. A file's name is only ever a name: it cannot lead out of its folder. */
public final class Uploads {
    public static final int MAX_FILES = 50;
    public static final long MAX_FOLDER_BYTES = 1_000_000_000;

    private Uploads() {}

    /** Stores a file whole, in place of any of the same name. */
    public static synchronized void save(DataFolder data, Path folder, String givenName, long size, InputStream content)
            throws IOException {
        String plain = givenName
                .substring(Math.max(givenName.lastIndexOf('/'), givenName.lastIndexOf('\\')) + 1)
                .replaceAll("^[.-]|[^\\w.-]", "_");
        // Names that lose letters get a mark, or two of them could become one.
        String name = plain.equals(givenName) && plain.length() <= 100 && !plain.isEmpty()
                ? plain
                : Keys.digest(givenName).substring(0, 6) + "-" + plain.substring(Math.max(0, plain.length() - 90));
        List<Path> others =
                filesIn(folder).stream().filter(file -> !file.endsWith(name)).toList();
        long total = size;
        for (Path other : others) {
            total += Files.size(other);
        }
        if (others.size() >= MAX_FILES || total > MAX_FOLDER_BYTES) {
            throw Failure.badInput("There is room for " + MAX_FILES + " files and 1 GB. Remove some first.");
        }
        Path arriving = data.incoming().resolve(Keys.random());
        try {
            Files.copy(content, arriving);
            Files.move(arriving, Files.createDirectories(folder).resolve(name), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(arriving);
        }
    }

    /** Returns a small file's text, as its byte order mark says or else as UTF-8. */
    public static String textOf(byte[] bytes) {

        try {
            return FileBytes.text(bytes, UTF_8, CodingErrorAction.REPLACE).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<Path> filesIn(Path folder) throws IOException {
        return DataFolder.namesIn(folder).stream().map(folder::resolve).toList();
    }
}
