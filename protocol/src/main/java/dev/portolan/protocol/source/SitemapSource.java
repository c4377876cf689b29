package dev.portolan.protocol.source;

import dev.portolan.protocol.finding.Refusal;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A sitemap that can be opened, and that knows how to reach the sitemaps it names. */
public interface SitemapSource {
    /** Returns a file. The children of an index are looked for beside it, and nothing is fetched. */
    static SitemapSource file(Path file) {
        return new LocalSource(file);
    }

    /** Returns a stream, which is read once and closed. An index's children are out of its reach, and so missing. */
    static SitemapSource stream(String name, InputStream in) {
        return new StreamSource(name, in, null);
    }

    /** Returns a stream, which is read once and closed. The children of an index are looked for in the folder. */
    static SitemapSource stream(String name, InputStream in, Path folder) {
        return new StreamSource(name, in, folder);
    }

    /** Returns the path or address that messages show. */
    String name();

    /** Returns a text that is equal for two sources of the same file. */
    default String identity() throws IOException {
        return name();
    }

    /**
     * Opens the bytes, compressed or not. May be called on any thread.
     *
     * @throws Refusal if a server answers, but not with the file
     */
    Content open() throws IOException;

    /**
     * Returns the sitemap that this index lists under the address.
     *
     * @throws Refusal if there is none, or it may not be read
     */
    SitemapSource child(Url loc) throws IOException;

    /** Returns how many sitemaps of this kind are worth reading at once. */
    default int parallelism() {
        return Math.min(4, Runtime.getRuntime().availableProcessors());
    }

    /**
     * An open sitemap.
     *
     * @param bytes its content, which the reader closes
     * @param servedAt the address that answered, after any redirect; null if nothing was fetched
     */
    record Content(InputStream bytes, @Nullable Url servedAt) {}
}
