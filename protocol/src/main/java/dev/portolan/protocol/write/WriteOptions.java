package dev.portolan.protocol.write;

import dev.portolan.protocol.entry.Limits;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.url.Scope;
import dev.portolan.protocol.url.Url;
import java.util.function.Consumer;

/**
 * How a sitemap is written. Start with {@link #of}; each {@code with} method returns a copy.
 *
 * @param scope the addresses that may be listed
 * @param location the folder, as an address, in which the files will be served
 * @param maxUrls the most URLs in one file, from 1 to 50,000
 * @param maxBytes the most uncompressed bytes in one file, from {@link #MIN_BYTES} to 52,428,800
 * @param gzip whether {@code sitemap.xml} is an index over {@code .xml.gz} parts
 * @param warnings hears of each value that had to be cut or dropped to keep the file valid
 */
public record WriteOptions(
        Scope scope, Url location, int maxUrls, int maxBytes, boolean gzip, Consumer<String> warnings) {
    /** Less than this leaves no room for an entry beside the file's own first and last lines. */
    public static final int MIN_BYTES = 300;

    /**
     * Takes the location as a folder's address.
     *
     * @throws IllegalArgumentException if a limit is out of its range
     */
    public WriteOptions {
        if (maxUrls < 1 || maxUrls > Limits.MAX_URLS) {
            throw new IllegalArgumentException("the most URLs in a file must be from 1 to 50000, not " + maxUrls);
        }
        if (maxBytes < MIN_BYTES || maxBytes > Limits.MAX_BYTES) {
            throw new IllegalArgumentException(
                    "the most bytes in a file must be from 300 to 52428800, not " + maxBytes);
        }
        location = location.path().endsWith("/" + FileNames.ENTRY) ? location.folder() : location.asFolder();
    }

    /**
     * Returns the defaults for the site at an address such as {@code https://example.com}: served at that address,
     * 50,000 URLs and 10,000,000 bytes a file, no gzip, and warnings sent to the {@link System.Logger} named {@code
     * dev.portolan}.
     */
    public static WriteOptions of(String baseUrl) {
        Scope scope = new Scope(Url.parse(baseUrl));
        return new WriteOptions(
                scope,
                scope.folder(),
                Limits.MAX_URLS,
                Limits.PORTABLE_BYTES,
                false,
                warning -> System.getLogger("dev.portolan").log(System.Logger.Level.WARNING, warning));
    }

    /**
     * Says where the files will be served, as a folder or as the address of {@code sitemap.xml}. If that is not at or
     * above the base URL, search engines accept the sitemap only when the site's robots.txt names it.
     */
    public WriteOptions withLocation(Url location) {
        return new WriteOptions(scope, location, maxUrls, maxBytes, gzip, warnings);
    }

    /** Sets the most URLs in one file, from 1 to the default of 50,000. */
    public WriteOptions withMaxUrls(int maxUrls) {
        return new WriteOptions(scope, location, maxUrls, maxBytes, gzip, warnings);
    }

    /**
     * Sets the most uncompressed bytes in one file, up to {@link Limits#MAX_BYTES}. The default is {@link
     * Limits#PORTABLE_BYTES}, which every search engine accepts.
     */
    public WriteOptions withMaxBytes(int maxBytes) {
        return new WriteOptions(scope, location, maxUrls, maxBytes, gzip, warnings);
    }

    /** Sets whether the entries go into {@code .xml.gz} parts, however few they are; off by default. */
    public WriteOptions withGzip(boolean gzip) {
        return new WriteOptions(scope, location, maxUrls, maxBytes, gzip, warnings);
    }

    /** Sets who hears of each value that had to be cut or dropped, in place of the logger. */
    public WriteOptions withWarnings(Consumer<String> warnings) {
        return new WriteOptions(scope, location, maxUrls, maxBytes, gzip, warnings);
    }

    /** Returns the address of {@code sitemap.xml}. */
    public Url sitemapUrl() {
        return location.resolve(FileNames.ENTRY);
    }
}
