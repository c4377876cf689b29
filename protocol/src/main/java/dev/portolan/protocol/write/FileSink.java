package dev.portolan.protocol.write;

import java.io.IOException;

/** Storage for a sitemap's files, such as a bucket, an archive or a map. */
@FunctionalInterface
public interface FileSink {
    /**
     * Stores one whole file, in place of any of that name. {@code sitemap.xml} comes last, once all that it names is
     * stored.
     *
     * @param name the file's name, without a folder
     * @param content its bytes, which the sink may keep
     * @throws IOException to end the writing
     */
    void put(String name, byte[] content) throws IOException;
}
