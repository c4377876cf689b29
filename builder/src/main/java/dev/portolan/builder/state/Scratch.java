package dev.portolan.builder.state;

import dev.portolan.protocol.publish.LockFile;
import dev.portolan.protocol.publish.SafeFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * A folder for one job's temporary files. A killed job cannot remove its own, so the next job does: the lock that the
 * operating system frees tells it which ones are abandoned.
 */
final class Scratch implements Closeable {
    private static final String PREFIX = "portolan-scratch";
    private static final String LOCK = "lock";
    /** A folder that holds nothing but its lock may be one that is just being made. */
    private static final Duration LONGEST_START = Duration.ofHours(1);

    private final Path folder;
    private final LockFile lock;

    private Scratch(Path folder, LockFile lock) {
        this.folder = folder;
        this.lock = lock;
    }

    /** Makes one in the system's temporary folder. */
    static Scratch temporary() throws IOException {
        return in(Path.of(System.getProperty("java.io.tmpdir")), LONGEST_START);
    }

    /** Makes one in a folder that the caller has locked, where no other job can be starting. */
    static Scratch inLocked(Path parent) throws IOException {
        return in(parent, Duration.ZERO);
    }

    static Scratch in(Path parent, Duration longestStart) throws IOException {
        Path folder = Files.createTempDirectory(parent, PREFIX);
        Scratch scratch = new Scratch(folder, LockFile.tryLock(folder, LOCK).orElseThrow());
        UserPrincipal user = Files.getOwner(folder);
        try (DirectoryStream<Path> others = Files.newDirectoryStream(
                parent, other -> String.valueOf(other.getFileName()).startsWith(PREFIX))) {
            others.forEach(other -> removeIfAbandoned(other, user, Instant.now().minus(longestStart)));
        } catch (AccessDeniedException unlisted) {
            // Some systems let nobody list their temporary folder.
        }
        return scratch;
    }

    private static void removeIfAbandoned(Path folder, UserPrincipal user, Instant startedBy) {
        try {
            if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                    && Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(user)
                    && (filesIn(folder).size() > 1
                            || Files.getLastModifiedTime(folder).toInstant().isBefore(startedBy))) {
                LockFile.tryLock(folder, LOCK).ifPresent(lock -> new Scratch(folder, lock).close());
            }
        } catch (IOException gone) {
            // Its own job, or another that clears up, was quicker.
        }
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }

    Path folder() {
        return folder;
    }

    @Override
    public void close() {
        try {
            try (lock) {
                SafeFiles.empty(folder, LOCK);
                Files.delete(folder.resolve(LOCK));
            }
            Files.delete(folder);
        } catch (IOException inUse) {
            // Windows deletes no library that is loaded. A later job will.
        }
    }
}
