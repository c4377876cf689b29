package dev.portolan.builder.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.protocol.publish.SafeFiles;
import dev.portolan.protocol.sort.ByteWriter;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

/**
 * Writes a {@link Snapshot}: the format's mark and version; blocks of verdicts; a block that holds each block's place
 * and first address; that block's place. A block is its length, its CRC-32C and its bytes.
 */
public final class SnapshotWriter implements Closeable {
    private static final int BLOCK_BYTES = 8 * 1024;

    private final Path file;
    private final FileChannel channel;
    private final OutputStream out;
    private final VerdictCodec codec = new VerdictCodec();
    private final ByteWriter block = new ByteWriter(2 * BLOCK_BYTES);
    private final ByteWriter index = new ByteWriter();
    private byte[] lastUrl = new byte[0];
    private long position;

    public SnapshotWriter(Path file) throws IOException {
        this.file = file;
        channel = FileChannel.open(
                file, StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.WRITE);
        out = new BufferedOutputStream(Channels.newOutputStream(channel), 256 * 1024);
        write(new ByteWriter().putInt(Snapshot.MARK).putInt(Snapshot.VERSION));
    }

    /** Adds a verdict, whose address must sort after the last one's. */
    public void add(Verdict verdict) throws IOException {
        byte[] url = verdict.url().getBytes(UTF_8);
        int shared = 0;
        if (block.size() == 0) {
            index.putNumber(position).putString(verdict.url());
            codec.restart();
        } else {
            shared = Math.max(0, Arrays.mismatch(lastUrl, url));
        }
        codec.write(
                block.putNumber(shared).putNumber(url.length - shared).putRaw(url, shared, url.length - shared),
                verdict);
        lastUrl = url;
        if (block.size() >= BLOCK_BYTES) {
            writeBlock(block);
        }
    }

    /** Completes the file and writes it through to the disk. */
    public void finish() throws IOException {
        if (block.size() > 0) {
            writeBlock(block);
        }
        long indexPosition = position;
        writeBlock(index);
        write(new ByteWriter().putLong(indexPosition));
        try {
            out.flush();
            channel.force(false);
        } catch (IOException e) {
            throw SafeFiles.cannotWrite(file, e);
        }
    }

    private void writeBlock(ByteWriter content) throws IOException {
        write(new ByteWriter(8).putInt(content.size()).putInt(Snapshot.checksum(content.array(), content.size())));
        write(content);
        content.clear();
    }

    private void write(ByteWriter bytes) throws IOException {
        try {
            out.write(bytes.array(), 0, bytes.size());
        } catch (IOException e) {
            throw SafeFiles.cannotWrite(file, e);
        }
        position += bytes.size();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
