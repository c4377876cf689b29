package dev.portolan.builder.state;

import dev.portolan.protocol.publish.SafeFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Copies of other people's files that a build replaced, as {@code NUMBER-NAME}. A site generator may write its own
 * sitemap anew before every build, so of each name only the first, from before Portolan, and the latest few are kept.
 */
final class ReplacedFiles {
    static final int LATEST_KEPT = 3;

    private ReplacedFiles() {}

    /** Returns the copy, which may have been there already. */
    static Path keep(Path file, Path folder) throws IOException {
        String suffix = "-" + file.getFileName();
        Pattern numbered = Pattern.compile("([0-9]{1,9})" + Pattern.quote(suffix));
        NavigableMap<Integer, Path> copies = new TreeMap<>();
        try (DirectoryStream<Path> all = Files.newDirectoryStream(Files.createDirectories(folder))) {
            for (Path copy : all) {
                Matcher name = numbered.matcher(String.valueOf(copy.getFileName()));
                if (name.matches()) {
                    if (Files.mismatch(copy, file) < 0) {
                        return copy;
                    }
                    copies.put(Integer.parseInt(name.group(1)), copy);
                }
            }
        }
        int number = copies.isEmpty() ? 1 : copies.lastKey() + 1;
        Path copy = folder.resolve(number + suffix);
        SafeFiles.replace(copy, Files.readAllBytes(file));
        copies.pollFirstEntry();
        for (Path old : copies.headMap(number - LATEST_KEPT, true).values()) {
            Files.delete(old);
        }
        return copy;
    }
}
