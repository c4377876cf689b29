package dev.portolan.protocol.sort;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Records in a temporary file, read back in the order written. The file is gone once closed, or if the JVM dies. */
public final class RecordFile implements Closeable {
    private static final int BLOCK_BYTES = 64 * 1024;

    private final Path scratchFolder;
    private final FileChannel channel;
    private final ByteWriter block = new ByteWriter(BLOCK_BYTES + 4096).putInt(0);

    public RecordFile(Path scratchFolder) throws IOException {
        this.scratchFolder = scratchFolder;
        channel = FileChannel.open(
                Files.createTempFile(scratchFolder, "portolan-", ".tmp"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    public void add(String key, ByteWriter value) throws IOException {
        RecordCursor.write(block, key.getBytes(UTF_8), value);
        flushOver(BLOCK_BYTES);
    }

    void add(RecordCursor record) throws IOException {
        block.putNumber(record.valueStart - record.keyStart)
                .putNumber(record.valueEnd - record.valueStart)
                .putRaw(record.bytes, record.keyStart, record.valueEnd - record.keyStart);
        flushOver(BLOCK_BYTES);
    }

    private void flushOver(int size) throws IOException {
        if (block.size() > size) {
            ByteBuffer buffer = ByteBuffer.wrap(block.array(), 0, block.size()).putInt(0, block.size() - Integer.BYTES);
            try {
                while (buffer.hasRemaining()) {
                    channel.write(buffer);
                }
            } catch (IOException e) {
                throw new IOException("cannot write a temporary file in " + scratchFolder + ": " + e.getMessage(), e);
            }
            block.clear().putInt(0);
        }
    }

    /** Starts a walk from the first record. There may be several. */
    public RecordCursor read() throws IOException {
        flushOver(Integer.BYTES);
        long fileEnd = channel.position();
        return new RecordCursor() {
            private long filePosition;
            private int blockEnd;

            @Override
            public boolean next() throws IOException {
                if (valueEnd == blockEnd) {
                    if (filePosition == fileEnd) {
                        return false;
                    }
                    load(Integer.BYTES);
                    blockEnd = new ByteReader(bytes).getInt();
                    load(blockEnd);
                    valueEnd = 0;
                }
                showRecordAt(bytes, valueEnd);
                return true;
            }

            private void load(int length) throws IOException {
                if (bytes.length < length) {
                    bytes = new byte[length + 4096];
                }
                ByteBuffer buffer = ByteBuffer.wrap(bytes, 0, length);
                while (buffer.hasRemaining()) {
                    if (channel.read(buffer, filePosition + buffer.position()) < 0) {
                        throw new EOFException("a temporary file was cut short");
                    }
                }
                filePosition += length;
            }
        };
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
