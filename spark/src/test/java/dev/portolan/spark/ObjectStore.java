package dev.portolan.spark;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.util.Progressable;

/**
 * The scheme {@code store:}, which keeps to what S3A documents, over local files. An upload appears whole when it is
 * closed. A rename is a copy and then a deletion, and refuses a name that is taken.
 */
public final class ObjectStore extends RawLocalFileSystem {
    /** Hears of each change before it is made, and may fail it. */
    interface Watcher {
        void before(String action, String name) throws IOException;
    }

    static volatile Watcher watcher = (action, name) -> {};

    @Override
    public URI getUri() {
        return URI.create("store:///");
    }

    @Override
    public FSDataOutputStream create(
            Path file, boolean overwrite, int buffer, short copies, long block, Progressable progress) {
        return new FSDataOutputStream(
                new ByteArrayOutputStream() {
                    @Override
                    public void close() throws IOException {
                        watcher.before("put", file.getName());
                        Files.write(pathToFile(file).toPath(), toByteArray());
                    }
                },
                null);
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        if (exists(to)) {
            throw new FileAlreadyExistsException(to.toString());
        }
        watcher.before("copy", to.getName());
        Files.createLink(pathToFile(to).toPath(), pathToFile(from).toPath());
        return delete(from, false);
    }

    @Override
    public boolean delete(Path file, boolean recursive) throws IOException {
        watcher.before("delete", file.getName());
        return super.delete(file, recursive);
    }
}
