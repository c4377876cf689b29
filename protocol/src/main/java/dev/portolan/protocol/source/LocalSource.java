package dev.portolan.protocol.source;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Refusal;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.url.percent.PercentEncoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** A sitemap on disk. */
record LocalSource(Path file) implements SitemapSource {
    /** Only endings up to this long are tried, which bounds the work for an address of many folders. */
    private static final int MAX_PATH_CHARS = 300;

    @Override
    public String name() {
        return file.toString();
    }

    @Override
    public String identity() throws IOException {
        // A pipe, as the shell makes for <(command), has no real path.
        return Files.isRegularFile(file) ? file.toRealPath().toString() : name();
    }

    @Override
    public Content open() throws IOException {
        return new Content(Files.newInputStream(file), null);
    }

    @Override
    public SitemapSource child(Url loc) throws IOException {
        return find(requireNonNullElse(file.getParent(), Path.of("")), loc);
    }

    /**
     * Finds the file for an address in a folder whose own address is unknown: {@code /en/sitemap.xml} is {@code
     * en/sitemap.xml} if that exists, and else {@code sitemap.xml}. No address leads out of the folder.
     */
    static SitemapSource find(Path folder, Url loc) throws Refusal {
        String query = loc.query().isEmpty() ? "" : "?" + loc.query();
        String path = PercentEncoding.decode(loc.path()) + query;
        for (int slash = path.indexOf('/', path.length() - MAX_PATH_CHARS);
                slash >= 0;
                slash = path.indexOf('/', slash + 1)) {
            try {
                Path relative = folder.getFileSystem()
                        .getPath(path.substring(slash + 1))
                        .normalize();
                if (relative.getRoot() == null
                        && !relative.startsWith("..")
                        && Files.isRegularFile(folder.resolve(relative))) {
                    return new LocalSource(folder.resolve(relative));
                }
            } catch (InvalidPathException e) {
                // No file has such a name, though a shorter ending may still be one.
            }
        }
        throw new Refusal(
                Code.MISSING_SITEMAP,
                loc + " was not found beside the index; put its file there, or give the index's URL to fetch it");
    }
}
