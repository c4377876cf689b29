package dev.portolan.protocol.publish;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** File operations that leave either the old content or the new, whenever the process or the machine stops. */
public final class SafeFiles {
    private static final int WRITE_BYTES = 256 * 1024;

    private SafeFiles() {}

    /** Replaces a file whole. It keeps its permissions, and a new one is readable by a web server. */
    public static void replace(Path file, byte[] content) throws IOException {
        boolean exists = Files.exists(file);
        Path target = exists ? file.toRealPath() : file;
        Path temporary = target.resolveSibling("." + target.getFileName() + ".portolan-new");
        try {
            writePublic(temporary, content);
            if (exists && isPosix(target)) {
                Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(target));
            }
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    /** Writes through to the disk, readable by all whatever the umask. */
    static void writePublic(Path file, byte[] content) throws IOException {
        try (FileChannel out = FileChannel.open(
                file, StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.WRITE)) {
            for (int at = 0; at < content.length; ) {
                at += out.write(ByteBuffer.wrap(content, at, Math.min(WRITE_BYTES, content.length - at)));
            }
            out.force(false);
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
        permit(file, "rw-r--r--");
    }

    /** Deletes the files in a folder, but for the one of this name. */
    public static void empty(Path folder, String except) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, file -> !file.endsWith(except))) {
            for (Path file : files) {
                Files.delete(file);
            }
        }
    }

    /** Adds the file's name to an error of an open file, such as a full disk, of which the JDK gives only the cause. */
    public static IOException cannotWrite(Path file, IOException error) {
        return error instanceof FileSystemException
                ? error
                : new IOException("cannot write " + file + ": " + error.getMessage(), error);
    }

    /** Makes the folder and its missing parents, open to a web server, and returns those made, innermost first. */
    static List<Path> createPublicFolder(Path folder) throws IOException {
        List<Path> missing = new ArrayList<>();
        for (Path at = folder.toAbsolutePath(); at != null && Files.notExists(at); at = at.getParent()) {
            missing.add(at);
        }
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        for (Path made : missing) {
            permit(made, "rwxr-xr-x");
        }
        return missing;
    }

    /** Makes the renames in a folder last, where the platform lets a folder be opened. */
    public static void syncFolder(Path folder) throws IOException {
        if (isPosix(folder)) {
            try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
                channel.force(true);
            }
        }
    }

    private static void permit(Path path, String permissions) throws IOException {
        if (isPosix(path)) {
            Set<PosixFilePermission> now = Files.getPosixFilePermissions(path);
            if (now.addAll(PosixFilePermissions.fromString(permissions))) {
                Files.setPosixFilePermissions(path, now);
            }
        }
    }

    /** Tells whether files here have Unix permissions. */
    public static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
