package dev.portolan.protocol.publish;

import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.write.FileSink;
import dev.portolan.protocol.write.PublishedFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One replacement of the sitemap in a folder. Files are first written in full to a hidden folder inside it, so a full
 * disk or a refusal changes nothing. {@link #commit} then renames the parts, then the entry file, and only then removes
 * our own stale files. Stopped at any point, the folder holds a whole sitemap with every URL that both versions list.
 * Files whose bytes are unchanged are not touched.
 */
public final class Publication implements FileSink, Closeable {
    private static final String STAGING = ".portolan-staging";
    private static final String LOCK = "lock";

    private final Path folder;
    private final Path staging;
    private final List<Path> createdFolders;
    private final @Nullable LockFile lock;
    private final Map<String, PublishedFile> files = new ConcurrentHashMap<>();
    private final Set<String> unmarkedDigests = ConcurrentHashMap.newKeySet();
    private final Set<String> notOurs = ConcurrentHashMap.newKeySet();

    private Publication(Path folder, List<Path> createdFolders, @Nullable LockFile lock) {
        this.folder = folder;
        this.staging = folder.resolve(STAGING);
        this.createdFolders = createdFolders;
        this.lock = lock;
    }

    /**
     * Starts a publication, making the folder if need be.
     *
     * @throws IOException also if another publication into this folder is under way
     */
    public static Publication open(Path folder) throws IOException {
        List<Path> created = SafeFiles.createPublicFolder(folder);
        LockFile lock = LockFile.tryLock(Files.createDirectories(folder.resolve(STAGING)), LOCK)
                .orElseThrow(() -> new FileSystemException(
                        folder.toString(), null, "another build is publishing into this folder; wait for it to end"));
        try {
            // What a killed publication staged would take up the room that this one needs.
            SafeFiles.empty(folder.resolve(STAGING), LOCK);
        } catch (IOException e) {
            lock.close();
            throw e;
        }
        return new Publication(folder, created, lock);
    }

    /** Starts a rehearsal, which tells what would be published and writes nothing. */
    public static Publication rehearse(Path folder) {
        return new Publication(folder, List.of(), null);
    }

    /** Stages a file. One that would replace someone else's is left out (see {@link #notOurs}), except the entry file. */
    @Override
    public void put(String name, byte[] content) throws IOException {
        Path target = folder.resolve(name);
        boolean same = Files.isRegularFile(target)
                && Files.size(target) == content.length
                && Arrays.equals(Files.readAllBytes(target), content);
        // An XML file under one of these names is ours to mend even if it lost its marker, as the index must name it.
        boolean required = name.endsWith(".xml") || name.endsWith(".xml.gz");
        if (!required && Files.exists(target, LinkOption.NOFOLLOW_LINKS) && !Ownership.isOurs(target)) {
            if (!same) {
                notOurs.add(name);
            }
            return;
        }
        if (Ownership.isUnmarked(name)) {
            unmarkedDigests.add(FileNames.digest(content));
        }
        if (!same && lock != null) {
            SafeFiles.writePublic(staging.resolve(name), content);
        }
        files.put(name, PublishedFile.of(name, content, !same));
    }

    /** Returns the names that were left out because a file that we did not write holds them. */
    public Set<String> notOurs() {
        return new TreeSet<>(notOurs);
    }

    /** Returns the files so far, in the order in which they must reach a server: the entry file last. */
    public List<PublishedFile> files() {
        return files.values().stream()
                .sorted(Comparator.comparing((PublishedFile file) -> file.name().equals(FileNames.ENTRY))
                        .thenComparing(PublishedFile::name))
                .toList();
    }

    /** Makes the staged files the folder's sitemap, and returns them all, the entry file last. */
    public List<PublishedFile> commit() throws IOException {
        List<PublishedFile> ordered = files();
        if (lock == null) {
            return ordered;
        }
        Ownership.claimAlso(folder, unmarkedDigests);
        boolean moved = false;
        for (PublishedFile file : ordered) {
            if (file.changed()) {
                if (moved && file.name().equals(FileNames.ENTRY)) {
                    SafeFiles.syncFolder(folder);
                }
                Files.move(staging.resolve(file.name()), folder.resolve(file.name()), StandardCopyOption.ATOMIC_MOVE);
                moved = true;
            }
        }
        if (moved) {
            SafeFiles.syncFolder(folder);
        }
        removeStaleFiles();
        Ownership.claimOnly(folder, unmarkedDigests);
        return ordered;
    }

    private void removeStaleFiles() throws IOException {
        try (DirectoryStream<Path> candidates = Files.newDirectoryStream(folder, "sitemap*")) {
            for (Path file : candidates) {
                String name = String.valueOf(file.getFileName());
                if (FileNames.isPartOrCompanion(name) && !files.containsKey(name) && Ownership.isOurs(file)) {
                    Files.delete(file);
                }
            }
        }
    }

    /** Removes whatever was staged and not committed. */
    @Override
    public void close() throws IOException {
        if (lock == null) {
            return;
        }
        try (lock) {
            SafeFiles.empty(staging, LOCK);
            Files.deleteIfExists(staging.resolve(LOCK));
        }
        try {
            Files.deleteIfExists(staging);
            for (Path made : createdFolders) {
                Files.delete(made);
            }
        } catch (DirectoryNotEmptyException inUse) {
            // It holds the sitemap now, or the next publication has begun.
        }
    }
}
