package dev.portolan.protocol.read.scan;

import dev.portolan.protocol.entry.Limits;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Refusal;

/** Where reading stops, so that no file can take unbounded time or memory. All lie well above the protocol's limits. */
public final class ReadLimits {
    /** Bytes of one compressed or fetched file, once unpacked. A plain local file may be of any size. */
    public static final int MAX_BYTES = 2 * Limits.MAX_BYTES;

    /** Entries in one compressed or fetched file. */
    public static final int MAX_ENTRIES = 10 * Limits.MAX_URLS;

    /** Bytes from the end of one entry to the end of the next, in a compressed or fetched file. */
    public static final int MAX_BYTES_WITHOUT_ENTRY = 8_000_000;

    /** Entries in a row that name no usable address: more than a whole legal file of them. */
    public static final int MAX_UNUSABLE_RUN = Limits.MAX_URLS + 10_000;

    /** Elements within one another. */
    public static final int MAX_NESTING = 100;

    /** Characters in one value, tag, comment or line. */
    public static final int MAX_VALUE_CHARS = 1_000_000;

    /** Characters in all values of one entry. */
    public static final int MAX_ENTRY_CHARS = 4_000_000;

    /** Elements and attributes in one entry. */
    public static final int MAX_ENTRY_PARTS = 50_000;

    /** Characters in all distinct names and namespaces of one file. */
    public static final int MAX_NAME_CHARS = 50_000;

    /** Indexes above a sitemap. */
    public static final int MAX_INDEX_DEPTH = 5;

    /** Sitemaps named by all indexes together. */
    public static final int MAX_CHILDREN = 100_000;

    /** Characters in the addresses of those sitemaps. */
    public static final int MAX_CHILD_CHARS = 12_000_000;

    private ReadLimits() {}

    /** Returns the refusal for passing a limit; {@code what} is its unit and subject. */
    public static Refusal exceeded(int limit, String what) {
        return new Refusal(
                Code.LIMIT_EXCEEDED,
                "more than " + Finding.count(limit) + " " + what
                        + ", which no usable sitemap has; reading stopped here. Split or regenerate the sitemap");
    }
}
