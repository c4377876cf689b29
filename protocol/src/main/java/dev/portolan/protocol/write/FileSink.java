package dev.portolan.protocol.write;

import java.io.IOException;

/** Takes a sitemap's files, the entry file last. Parts may arrive from several threads at once. */
@FunctionalInterface
public interface FileSink {
    void put(String name, byte[] content) throws IOException;
}
