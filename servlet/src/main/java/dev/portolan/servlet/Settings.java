package dev.portolan.servlet;

import dev.portolan.protocol.write.WriteOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;

/** What {@link SitemapFilter.Builder} has gathered about generating. */
record Settings(
        WriteOptions writing,
        EntrySupplier supplier,
        Duration cacheFor,
        Duration timeout,
        boolean allowShrink,
        Path folder,
        InstantSource clock) {
    static final System.Logger LOG = System.getLogger("dev.portolan.servlet");
}
