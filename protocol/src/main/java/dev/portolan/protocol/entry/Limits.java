package dev.portolan.protocol.entry;

/** The limits that sitemaps.org sets on one file. */
public final class Limits {
    /** URLs in a sitemap, and sitemaps in an index. */
    public static final int MAX_URLS = 50_000;

    /** Bytes in a file, before any compression. */
    public static final int MAX_BYTES = 52_428_800;

    /** The size that every search engine accepts: Baidu keeps the protocol's earlier limit. */
    public static final int PORTABLE_BYTES = 10_000_000;

    /** The schema's shortest {@code loc}. */
    public static final int MIN_LOC_LENGTH = 12;

    private Limits() {}
}
