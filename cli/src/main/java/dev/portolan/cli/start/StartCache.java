package dev.portolan.cli.start;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Makes a launcher's cache: an archive of the classes that commands load, and SQLite's native library, which each run
 * would otherwise unpack for itself.
 *
 * <p>The folder is filled under another name and then renamed, so it is whole or absent, and of two first runs one wins.
 */
public final class StartCache {
    /** Other installations' caches are removed at this age. One that is still in use is simply made again. */
    private static final Duration KEPT = Duration.ofDays(30);

    private static final Duration LONGEST_STEP = Duration.ofMinutes(2);

    private StartCache() {}

    /** Takes the program's folder, and the cache to make, which is named {@code start-PLACE-VERSION}. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path home = Path.of(arguments[0]);
        Path cache = Path.of(arguments[1]).toAbsolutePath();
        Path caches = Files.createDirectories(cache.getParent());
        // Only its owner may enter a temporary folder.
        Path draft = Files.createTempDirectory(caches, "start-0-");
        try {
            unpackSqlite(draft);
            archiveClasses(home, draft);
            Files.move(draft, cache, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            delete(draft);
        }
        removeOutdated(caches, cache.getFileName().toString());
    }

    private static void unpackSqlite(Path draft) throws IOException {
        String name = LibraryLoaderUtil.getNativeLibName();
        try (InputStream in = LibraryLoaderUtil.class.getResourceAsStream(
                LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name)) {
            if (in != null) {
                Files.copy(in, draft.resolve(name));
            }
        }
    }

    /** The archive is a static one, as a dynamic one leaves out classes as old as picocli's. */
    private static void archiveClasses(Path home, Path draft) throws IOException, InterruptedException {
        Path stage = Files.createDirectory(draft.resolve("rehearsal"));
        boolean archived = runJava(
                        home,
                        stage,
                        "-XX:DumpLoadedClassList=classes.txt",
                        "-XX:TieredStopAtLevel=1",
                        "-Dorg.sqlite.lib.path=" + draft,
                        Rehearsal.class.getName(),
                        home.resolve("examples/site").toString())
                && runJava(
                        home,
                        stage,
                        "-Xshare:dump",
                        "-XX:SharedClassListFile=classes.txt",
                        "-XX:SharedArchiveFile=classes.jsa");
        // A JVM that cannot share classes runs without them, and is not asked again at each start.
        if (archived && Files.exists(stage.resolve("classes.jsa"))) {
            Files.move(stage.resolve("classes.jsa"), draft.resolve("classes.jsa"));
        }
        delete(stage);
    }

    /** Runs apart from the user's folder and variables, where commands would find settings, proxies and secrets. */
    private static boolean runJava(Path home, Path stage, String... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + home.resolve("jvm/common.args"),
                "-cp",
                home.resolve("portolan.jar").toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(stage.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        stage.resolveSibling("log").toFile()));
        builder.environment().keySet().removeIf(name -> !name.matches("(?i)LANG|LC_\\w+|SystemRoot|TMP|TEMP"));
        Process process = builder.start();
        if (!process.waitFor(LONGEST_STEP.toSeconds(), TimeUnit.SECONDS)) {
            process.destroyForcibly().waitFor();
        }
        return process.exitValue() == 0;
    }

    /** Removes the caches of this place's earlier versions, and any old one. */
    private static void removeOutdated(Path caches, String current) throws IOException {
        String place = current.substring(0, current.lastIndexOf('-') + 1);
        Instant oldest = Instant.now().minus(KEPT);
        try (DirectoryStream<Path> all = Files.newDirectoryStream(caches)) {
            for (Path other : all) {
                String name = other.getFileName().toString();
                if (name.matches("start-\\d+-\\d+")
                        && !name.equals(current)
                        && (name.startsWith(place)
                                || Files.getLastModifiedTime(other).toInstant().isBefore(oldest))) {
                    delete(other);
                }
            }
        }
    }

    private static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                // Unlike Files.delete, this also removes a read-only file on Windows, as the JVM's archive is.
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
    }
}
