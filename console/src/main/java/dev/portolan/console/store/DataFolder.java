package dev.portolan.console.store;

import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.publish.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Where each thing is kept. The folder is its owner's alone, as it holds the search engines' keys. */
public final class DataFolder {
    static final String DATABASE = "console.db";
    private final Path root;

    private DataFolder(Path root) {
        this.root = root.toAbsolutePath().normalize();
    }

    /** Makes the folder, or takes one that is empty or a console's. */
    public static DataFolder create(Path root) throws IOException {
        if (!Files.isDirectory(root)) {
            Files.createDirectories(root);
        }
        if (Files.notExists(root.resolve(DATABASE))
                && !namesIn(root).stream().allMatch(Set.of("lock", "lost+found")::contains)) {
            throw Failure.badInput(root + " holds other files than a console's. Name a new or empty folder.");
        }
        if (SafeFiles.isPosix(root)) {
            Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwx------"));
        }
        return new DataFolder(root);
    }

    /** Takes a folder in which a console has run. */
    public static DataFolder existing(Path root) {
        if (!Files.isRegularFile(root.resolve(DATABASE))) {
            throw Failure.badInput(root + " holds no console's data. Give the same --data as to 'portolan serve'.");
        }
        return new DataFolder(root);
    }

    public Path root() {
        return root;
    }

    /** Holds one folder for each site, named for its id. */
    public Path sites() {
        return root.resolve("sites");
    }

    /** Holds one folder for each job that has files of its own, named for its id. */
    public Path jobs() {
        return root.resolve("jobs");
    }

    /** Holds uploads while they arrive, and is emptied at each start. */
    public Path incoming() {
        return root.resolve("incoming");
    }

    public Path site(long id) {
        return sites().resolve(Long.toString(id));
    }

    public Path job(String id) {
        return jobs().resolve(id);
    }

    /** Holds the files that were uploaded for a job. */
    public Path input(String job) {
        return job(job).resolve("input");
    }

    public Path state(long site) {
        return of(site, "state");
    }

    /** Is the state of the beacon's updates while another job holds the site's own. */
    public Path interim(long site) {
        return of(site, "interim");
    }

    public Path published(String job) {
        return job(job).resolve("published");
    }

    public Path published(long site) {
        return of(site, "published");
    }

    public Path compressed(long site) {
        return of(site, "compressed");
    }

    public Path lists(long site) {
        return of(site, "lists");
    }

    public Path report(long site) {
        return of(site, "report.db");
    }

    public Path findings(long site, long sitemap) {
        return of(site, "findings").resolve(sitemap + ".db");
    }

    public Path findings(String job) {
        return job(job).resolve("findings.db");
    }

    private Path of(long site, String name) {
        return site(site).resolve(name);
    }

    /** Returns the sorted names in a folder, which need not exist. */
    public static List<String> namesIn(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .sorted()
                    .toList();
        }
    }

    /** Deletes a file, or a folder with all in it, if it exists. */
    public static void delete(Path path) throws IOException {
        if (!Files.isSymbolicLink(path)) {
            for (String name : namesIn(path)) {
                delete(path.resolve(name));
            }
        }
        Files.deleteIfExists(path);
    }
}
