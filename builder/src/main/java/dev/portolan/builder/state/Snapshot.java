package dev.portolan.builder.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** One build's verdicts, sorted by address, to be walked in order or looked up from any thread. */
public final class Snapshot implements Closeable {
    static final int MARK = 0x50534E50;
    static final int VERSION = 1;

    private final Path path;
    private final @Nullable RandomAccessFile file;
    private final List<String> firstUrls = new ArrayList<>();
    private final List<Long> positions = new ArrayList<>();

    private Snapshot(Path path, @Nullable RandomAccessFile file) {
        this.path = path;
        this.file = file;
    }

    public static Snapshot empty() {
        return new Snapshot(Path.of(""), null);
    }

    /**
     * Opens a file.
     *
     * @throws Failure if it is missing, damaged, or of a newer version
     */
    public static Snapshot open(Path path) throws IOException {
        if (!Files.isRegularFile(path)) {
            throw StateErrors.damaged(path, "it is missing");
        }
        Snapshot snapshot = new Snapshot(path, new RandomAccessFile(path.toFile(), "r"));
        try {
            snapshot.readIndex();
            return snapshot;
        } catch (IOException | RuntimeException e) {
            snapshot.close();
            throw e;
        }
    }

    private void readIndex() throws IOException {
        ByteReader header = new ByteReader(read(0, 8));
        if (header.getInt() != MARK) {
            throw StateErrors.damaged(path, "it is no snapshot");
        }
        if (header.getInt() > VERSION) {
            throw StateErrors.newer(path);
        }
        byte[] index = readBlock(new ByteReader(read(requireNonNull(file).length() - 8, 8)).getLong());
        for (ByteReader in = new ByteReader(index); in.position() < index.length; ) {
            positions.add(in.getNumber());
            firstUrls.add(in.getString());
        }
    }

    /**
     * Checks every block, so that damage is found before any work is built on it.
     *
     * @throws Failure if one is damaged
     */
    public void verify() throws IOException {
        for (long position : positions) {
            readBlock(position);
        }
    }

    public boolean isEmpty() {
        return positions.isEmpty();
    }

    public Optional<Verdict> find(Url url) throws IOException {
        String wanted = url.toString();
        int found = Collections.binarySearch(firstUrls, wanted);
        int block = found >= 0 ? found : -found - 2;
        if (block >= 0) {
            Cursor cursor = new Cursor(block, block + 1);
            for (Verdict verdict = cursor.next();
                    verdict != null && verdict.url().compareTo(wanted) <= 0;
                    verdict = cursor.next()) {
                if (verdict.url().equals(wanted)) {
                    return Optional.of(verdict);
                }
            }
        }
        return Optional.empty();
    }

    /** Starts a walk from the first verdict. */
    public Cursor cursor() {
        return new Cursor(0, positions.size());
    }

    private byte[] readBlock(long position) throws IOException {
        ByteReader header = new ByteReader(read(position, 8));
        byte[] bytes = read(position + 8, header.getInt());
        if (checksum(bytes, bytes.length) != header.getInt()) {
            throw StateErrors.damaged(path, "a checksum is wrong");
        }
        return bytes;
    }

    private synchronized byte[] read(long position, int length) throws IOException {
        RandomAccessFile open = requireNonNull(file);
        if (position < 0 || length < 0 || position > open.length() - length) {
            throw StateErrors.damaged(path, "it is cut short");
        }
        byte[] bytes = new byte[length];
        open.seek(position);
        open.readFully(bytes);
        return bytes;
    }

    static int checksum(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }

    /** A walk in the order of addresses. */
    public final class Cursor {
        private final int endBlock;
        private final VerdictCodec codec = new VerdictCodec();
        private final byte[] url = new byte[Url.MAX_LENGTH];
        private int nextBlock;
        private byte[] block = new byte[0];
        private ByteReader in = new ByteReader(block);

        private Cursor(int firstBlock, int endBlock) {
            this.nextBlock = firstBlock;
            this.endBlock = endBlock;
        }

        /** Returns the next verdict, or null at the end. */
        public @Nullable Verdict next() throws IOException {
            if (in.position() == block.length) {
                if (nextBlock == endBlock) {
                    return null;
                }
                block = readBlock(positions.get(nextBlock++));
                in = new ByteReader(block);
            }
            int shared = in.getCount();
            int rest = in.getCount();
            System.arraycopy(block, in.position(), url, shared, rest);
            in.skip(rest);
            return codec.read(in, new String(url, 0, shared + rest, UTF_8));
        }
    }
}
