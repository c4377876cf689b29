package dev.portolan.servlet;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Bytes that are written once and then read by any number of threads. */
sealed interface Storage {
    /** More bytes than this go to disk. */
    int MAX_MEMORY_BYTES = 256 * 1024;

    /** Stores one array after the other. */
    static Storage of(byte[] first, byte[] second, Path folder) throws IOException {
        if (first.length + second.length > MAX_MEMORY_BYTES) {
            return new OnDisk(first, second, folder);
        }
        return new InMemory(first, second);
    }

    void copy(int offset, int length, OutputStream out) throws IOException;

    void discard();

    final class InMemory implements Storage {
        private final byte[] bytes;

        InMemory(byte[] first, byte[] second) {
            bytes = Arrays.copyOf(first, first.length + second.length);
            System.arraycopy(second, 0, bytes, first.length, second.length);
        }

        @Override
        public void copy(int offset, int length, OutputStream out) throws IOException {
            out.write(bytes, offset, length);
        }

        @Override
        public void discard() {}
    }

    /**
     * A file that stays open and, where the platform allows, has no name: a killed process then leaves nothing behind,
     * and no cleaner of temporary folders can take it away. It is not a channel, which one interrupted reader would
     * close for all.
     */
    final class OnDisk implements Storage {
        private static final int BLOCK_BYTES = 64 * 1024;

        private final File name;
        private final RandomAccessFile file;
        private final boolean nameless;

        OnDisk(byte[] first, byte[] second, Path folder) throws IOException {
            name = Files.createTempFile(folder, "portolan-", ".tmp").toFile();
            try {
                file = new RandomAccessFile(name, "rw");
            } finally {
                nameless = name.delete();
            }
            try {
                append(first);
                append(second);
            } catch (IOException e) {
                discard();
                throw new IOException("cannot write in " + folder + ": " + e.getMessage(), e);
            }
        }

        private void append(byte[] bytes) throws IOException {
            for (int at = 0; at < bytes.length; at += BLOCK_BYTES) {
                file.write(bytes, at, Math.min(BLOCK_BYTES, bytes.length - at));
            }
        }

        @Override
        public void copy(int offset, int length, OutputStream out) throws IOException {
            byte[] block = new byte[BLOCK_BYTES];
            for (int at = 0; at < length; at += BLOCK_BYTES) {
                int size = Math.min(BLOCK_BYTES, length - at);
                synchronized (file) {
                    file.seek((long) offset + at);
                    file.readFully(block, 0, size);
                }
                out.write(block, 0, size);
            }
        }

        @Override
        public void discard() {
            try {
                file.close();
                if (!nameless) {
                    Files.deleteIfExists(name.toPath());
                }
            } catch (IOException e) {
                Settings.LOG.log(System.Logger.Level.WARNING, "cannot remove " + name, e);
            }
        }
    }
}
