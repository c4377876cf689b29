package dev.portolan.protocol.sort;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A file that is appended to and read anywhere. It is gone once closed, or if the JVM dies. */
public final class TemporaryFile implements Closeable {
    private final Path folder;
    private final FileChannel channel;
    private long size;

    public TemporaryFile(Path folder) throws IOException {
        this.folder = folder;
        channel = FileChannel.open(
                Files.createTempFile(folder, "portolan-", ".tmp"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    public long size() {
        return size;
    }

    public void append(ByteWriter bytes) throws IOException {
        try {
            for (ByteBuffer rest = ByteBuffer.wrap(bytes.array(), 0, bytes.size()); rest.hasRemaining(); ) {
                size += channel.write(rest);
            }
        } catch (IOException e) {
            throw new IOException("cannot write a temporary file in " + folder + ": " + e.getMessage(), e);
        }
    }

    /** Fills the start of the array. */
    public void read(long position, byte[] target, int length) throws IOException {
        for (ByteBuffer rest = ByteBuffer.wrap(target, 0, length); rest.hasRemaining(); ) {
            if (channel.read(rest, position + rest.position()) < 0) {
                throw new EOFException("a temporary file was cut short");
            }
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
