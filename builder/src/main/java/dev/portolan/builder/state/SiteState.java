package dev.portolan.builder.state;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.publish.LockFile;
import dev.portolan.protocol.publish.SafeFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One site's state folder, open for a build, for a rehearsal, or for reading. */
public final class SiteState implements Closeable {
    private static final String DATABASE = "site.db";
    private static final String SNAPSHOTS = "snapshots";
    private static final String LOCK = "lock";

    private final Path folder;
    private final @Nullable Scratch scratch;
    private final @Nullable LockFile lock;
    private final Database database;
    private final Builds builds;

    private SiteState(
            Path folder, Path databaseFile, @Nullable Scratch scratch, @Nullable LockFile lock, boolean readOnly)
            throws IOException {
        this.folder = folder;
        this.scratch = scratch;
        this.lock = lock;
        if (Files.isDirectory(folder.resolve(SNAPSHOTS))
                && (Files.notExists(databaseFile) || Files.size(databaseFile) == 0)) {
            throw StateErrors.damaged(folder.resolve(DATABASE), "it is missing or empty");
        }
        this.database = Database.open(databaseFile, readOnly);
        this.builds = new Builds(database, folder.resolve(SNAPSHOTS));
    }

    /**
     * Opens the state for changing, making it if need be. One job at a time may.
     *
     * @throws Failure if another job has it, or it is damaged or newer
     */
    public static SiteState open(Path folder) throws IOException {
        if (Files.notExists(folder)) {
            Files.createDirectories(folder);
            if (SafeFiles.isPosix(folder)) {
                Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            }
        } else if (!Files.isDirectory(folder)) {
            throw Failure.badInput("the state folder " + folder + " is a file; name a folder with --state");
        }
        LockFile lock = lock(folder);
        Scratch scratch = null;
        try {
            scratch = Scratch.inLocked(folder);
            return new SiteState(folder, folder.resolve(DATABASE), scratch, lock, false);
        } catch (IOException | RuntimeException e) {
            release(scratch, lock);
            throw e;
        }
    }

    /** Opens a copy of the state, so that a job can run in full and change nothing. */
    public static SiteState rehearse(Path folder) throws IOException {
        LockFile lock = Files.isWritable(folder.resolve(LOCK)) ? lock(folder) : null;
        Scratch scratch = null;
        try {
            scratch = Scratch.temporary();
            for (String name : List.of(DATABASE, DATABASE + "-wal")) {
                if (Files.exists(folder.resolve(name))) {
                    // Copying by path would carry over permissions that forbid writing.
                    try (InputStream in = Files.newInputStream(folder.resolve(name))) {
                        Files.copy(in, scratch.folder().resolve(name));
                    } catch (IOException e) {
                        throw SafeFiles.cannotWrite(scratch.folder().resolve(name), e);
                    }
                }
            }
            return new SiteState(folder, scratch.folder().resolve(DATABASE), scratch, lock, false);
        } catch (IOException | RuntimeException e) {
            release(scratch, lock);
            throw e;
        }
    }

    /** Opens the state as it stands now, which is safe while a build runs. */
    public static SiteState read(Path folder) throws IOException {
        if (!Files.isRegularFile(folder.resolve(DATABASE))) {
            throw Failure.badInput(
                    folder + " holds no site's state. Run 'portolan build' with the same --state first.");
        }
        return new SiteState(folder, folder.resolve(DATABASE), null, null, true);
    }

    private static LockFile lock(Path folder) throws IOException {
        return LockFile.tryLock(folder, LOCK)
                .orElseThrow(() -> Failure.refused(
                        "another build or submission of this site is already running (it holds the lock on " + folder
                                + "). Wait for it to end."));
    }

    public Path folder() {
        return folder;
    }

    /** Returns a folder for temporary files, which is emptied afterwards. State that is only read has none. */
    public Path scratch() {
        return requireNonNull(scratch).folder();
    }

    public Database database() {
        return database;
    }

    public Builds builds() {
        return builds;
    }

    /** Records a finished build with its snapshot, and labels the folder with its site. */
    public Build record(Build build, Path snapshot) throws IOException {
        StateFolders.label(folder, build.baseUrl());
        return builds.record(build, snapshot);
    }

    /** Keeps a copy of a file that is about to be replaced, and returns where. */
    public Path keepCopy(Path file) throws IOException {
        return ReplacedFiles.keep(file, folder.resolve("replaced"));
    }

    @Override
    public void close() throws IOException {
        try {
            database.close();
        } finally {
            release(scratch, lock);
        }
    }

    private static void release(@Nullable Scratch scratch, @Nullable LockFile lock) throws IOException {
        try (lock) {
            if (scratch != null) {
                scratch.close();
            }
        }
    }
}
