package dev.portolan.protocol.sort;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** Records in a temporary file, read back in the order written. The file is gone once closed, or if the JVM dies. */
public final class RecordFile implements Closeable {
    private static final int BLOCK_BYTES = 64 * 1024;

    private final TemporaryFile file;
    private final ByteWriter block = new ByteWriter(BLOCK_BYTES + 4096).putInt(0);

    public RecordFile(Path scratchFolder) throws IOException {
        file = new TemporaryFile(scratchFolder);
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
            ByteBuffer.wrap(block.array()).putInt(0, block.size() - Integer.BYTES);
            file.append(block);
            block.clear().putInt(0);
        }
    }

    /** Starts a walk from the first record. There may be several. */
    public RecordCursor read() throws IOException {
        flushOver(Integer.BYTES);
        long fileEnd = file.size();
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
                file.read(filePosition, bytes, length);
                filePosition += length;
            }
        };
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
