package dev.portolan.spark;

import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.publish.Ownership;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** The sitemap's folder on a Hadoop file system. Files go by their names within it. */
final class Folder implements Serializable {
    /** These replace a file in one step only through {@link FileContext}. */
    private static final Set<String> HDFS = Set.of("hdfs", "viewfs", "webhdfs", "swebhdfs");

    private final Path path;
    private final SerializableConfiguration settings;
    private transient volatile @Nullable FileSystem opened;

    private Folder(Path path, Configuration settings) {
        this.path = path;
        this.settings = new SerializableConfiguration(settings);
    }

    static Folder at(String given, Configuration settings) throws IOException {
        Path path = new Path(given);
        Folder folder = new Folder(path.getFileSystem(settings).makeQualified(path), settings);
        if (path.getName().equals(FileNames.ENTRY)
                || folder.status(folder.path).filter(FileStatus::isFile).isPresent()) {
            throw new IllegalArgumentException(
                    folder + " names a file. Give the folder in which sitemap.xml is to be.");
        }
        return folder;
    }

    private FileSystem files() throws IOException {
        FileSystem files = opened;
        if (files == null) {
            files = path.getFileSystem(settings.value());
            // The local one would leave a .crc file beside each of ours.
            files = files instanceof ChecksumFileSystem checked ? checked.getRawFileSystem() : files;
            opened = files;
        }
        return files;
    }

    private Path at(String name) {
        return new Path(path, name);
    }

    private Optional<FileStatus> status(Path file) throws IOException {
        try {
            return Optional.of(files().getFileStatus(file));
        } catch (FileNotFoundException absent) {
            return Optional.empty();
        }
    }

    boolean has(String name) throws IOException {
        return status(at(name)).isPresent();
    }

    boolean has(String name, long bytes) throws IOException {
        return status(at(name)).filter(file -> file.getLen() == bytes).isPresent();
    }

    Set<String> names() throws IOException {
        return Stream.of(files().listStatus(path))
                .map(file -> file.getPath().getName())
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** Tells whether Portolan wrote this file. */
    boolean isOurs(String name) throws IOException {
        return status(at(name)).filter(FileStatus::isFile).isPresent()
                && Ownership.isMarked(name, files().open(at(name)));
    }

    byte[] read(String name) throws IOException {
        try (InputStream in = files().open(at(name))) {
            return in.readAllBytes();
        }
    }

    void write(String name, byte[] content) throws IOException {
        try (FSDataOutputStream out = files().create(at(name), true)) {
            out.write(content);
            if (out.hasCapability(StreamCapabilities.HSYNC)) {
                out.hsync();
            }
        }
    }

    /**
     * Moves a whole file to a name that may be taken, so that a reader gets the old file or the new. Nothing is deleted
     * first: where a rename cannot replace, as on an object store, the file is uploaded over the old one.
     */
    void move(String from, String to) throws IOException {
        if (HDFS.contains(path.toUri().getScheme())) {
            FileContext.getFileContext(path.toUri(), settings.value()).rename(at(from), at(to), Rename.OVERWRITE);
        } else if (!tryRename(from, to)) {
            if (!has(to)) {
                throw new IOException("cannot rename " + at(from) + " to " + to);
            }
            write(to, read(from));
        }
    }

    private boolean tryRename(String from, String to) throws IOException {
        try {
            return files().rename(at(from), at(to));
        } catch (FileAlreadyExistsException taken) {
            return false;
        }
    }

    void makeFolder(String name) throws IOException {
        if (!files().mkdirs(at(name))) {
            throw new IOException("cannot make the folder " + at(name));
        }
    }

    /** Deletes a file, or a folder with all in it. */
    void delete(String name) throws IOException {
        files().delete(at(name), true);
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
