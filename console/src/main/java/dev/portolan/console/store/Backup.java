package dev.portolan.console.store;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.state.SiteState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Copies a data folder while its console runs. The copy is itself a data folder. */
public final class Backup {
    private static final int ATTEMPTS = 5;

    /** Locks, SQLite's side files, and what is temporary or made again on demand. */
    private static final Pattern LEFT_OUT = Pattern.compile(
            "lock|incoming|.*\\.db-(wal|shm|journal)|sites/\\d+/(compressed|(state|interim)/(lock|portolan-scratch))|jobs/\\w+/state");

    /** A site's databases that take long to copy. Each is copied as it stood when its copy began. */
    private static final List<String> LARGE = List.of("state/site.db", "state/beacon.db", "report.db");

    private Backup() {}

    /** Writes the copy under another name and then renames it, so that the target is whole or absent. */
    public static void write(DataFolder data, Path given) throws IOException {
        Path target = given.toAbsolutePath().normalize();
        if (Files.exists(target) || target.startsWith(data.root())) {
            throw Failure.badInput("a backup needs a new folder outside the data folder, and " + given + " is none.");
        }
        Path partial = Files.createTempDirectory(
                Files.createDirectories(requireNonNull(target.getParent())), "partial-backup-");
        try {
            copyDatabase(data.root().resolve(DataFolder.DATABASE), partial.resolve(DataFolder.DATABASE));
            for (Path parent : List.of(data.sites(), data.jobs())) {
                for (String name : DataFolder.namesIn(parent)) {
                    copySteadily(data.root(), parent.resolve(name), partial);
                }
            }
            Files.move(partial, target);
        } finally {
            DataFolder.delete(partial);
        }
    }

    /**
     * A site's database, snapshots and sitemap belong together, so it is copied again if a build ends between them. The large
     * databases come last, as a beacon may publish more often than they can be copied.
     */
    private static void copySteadily(Path root, Path folder, Path into) throws IOException {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            DataFolder.delete(into.resolve(root.relativize(folder)));
            List<String> before = snapshotsIn(folder);
            try {
                copy(root, folder, into);
                if (before.equals(snapshotsIn(folder)) && copyLarge(folder, into.resolve(root.relativize(folder)))) {
                    return;
                }
            } catch (NoSuchFileException e) {
                if (Files.notExists(folder)) {
                    return;
                }
            }
        }
        throw Failure.unavailable(folder + " kept changing while it was copied. Try again.");
    }

    /** Tells whether the copied database is still that of the copied snapshots. */
    private static boolean copyLarge(Path folder, Path copy) throws IOException {
        for (String name : LARGE) {
            if (Files.exists(folder.resolve(name))) {
                Files.createDirectories(requireNonNull(copy.resolve(name).getParent()));
                copyDatabase(folder.resolve(name), copy.resolve(name));
            }
        }
        if (Files.notExists(copy.resolve(LARGE.get(0)))) {
            return true;
        }
        try (SiteState state = SiteState.read(copy.resolve("state"))) {
            return state.builds()
                    .last()
                    .map(state.builds()::snapshotFile)
                    .map(Files::exists)
                    .orElse(true);
        }
    }

    private static List<String> snapshotsIn(Path site) throws IOException {
        List<String> names = new ArrayList<>(DataFolder.namesIn(site.resolve("state/snapshots")));
        names.addAll(DataFolder.namesIn(site.resolve("interim/snapshots")));
        return names;
    }

    private static void copy(Path root, Path from, Path into) throws IOException {
        String relative = root.relativize(from).toString().replace('\\', '/');
        if (LEFT_OUT.matcher(relative).matches() || LARGE.contains(relative.replaceFirst("^sites/\\d+/", ""))) {
            return;
        }
        Path to = into.resolve(relative);
        if (Files.isDirectory(from)) {
            Files.createDirectories(to);
            for (String name : DataFolder.namesIn(from)) {
                copy(root, from.resolve(name), into);
            }
        } else if (relative.endsWith(".db") && !relative.matches(".*/(lists|input)/.*")) {
            copyDatabase(from, to);
        } else {
            Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES);
        }
    }

    private static void copyDatabase(Path from, Path to) {
        try {
            try (Connection source = DriverManager.getConnection("jdbc:sqlite:" + from.toUri());
                    PreparedStatement vacuum = source.prepareStatement("VACUUM INTO ?")) {
                vacuum.setString(1, to.toString());
                vacuum.execute();
            }
            try (Connection copy = DriverManager.getConnection("jdbc:sqlite:" + to.toUri());
                    Statement statement = copy.createStatement()) {
                statement.execute("PRAGMA journal_mode = WAL");
            }
        } catch (SQLException e) {
            throw Failure.unavailable("cannot copy " + from + ": " + e.getMessage());
        }
    }
}
