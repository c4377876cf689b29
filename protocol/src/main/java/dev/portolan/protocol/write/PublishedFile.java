package dev.portolan.protocol.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/**
 * One file of a publication.
 *
 * @param name its name within the folder
 * @param bytes its size on disk
 * @param checksum the CRC-32C of its bytes
 * @param changed false if the folder held these very bytes, so that the file was not touched
 */
public record PublishedFile(String name, long bytes, long checksum, boolean changed) {
    /** Describes a file that has this content. */
    public static PublishedFile of(String name, byte[] content, boolean changed) {
        CRC32C crc = new CRC32C();
        crc.update(content);
        return new PublishedFile(name, content.length, crc.getValue(), changed);
    }

    /** Tells whether the folder holds this file as it was published. */
    public boolean isIn(Path folder) throws IOException {
        Path file = folder.resolve(name);
        return Files.isRegularFile(file)
                && Files.size(file) == bytes
                && equals(of(name, Files.readAllBytes(file), changed));
    }
}
