package dev.portolan.protocol.names;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** What our files are called, and the marker that tells them from other people's. */
public final class FileNames {
    /** The one address that users hand to search engines. */
    public static final String ENTRY = "sitemap.xml";

    /** Stands in a comment near the start of every file whose format allows one. */
    public static final String MARKER = "Written by Portolan";

    private static final Pattern SECTION = Pattern.compile("[a-z0-9]+(-[a-z0-9]+)*");
    private static final Pattern PART =
            Pattern.compile("sitemap-([a-z0-9-]+-)?[0-9a-f]{12}\\.xml(\\.gz)?|sitemap-index-[0-9]+\\.xml");
    private static final Pattern COMPANION = Pattern.compile("sitemap(-[0-9]+)?\\.(txt|html)|sitemap\\.fingerprints");

    private FileNames() {}

    /** Tells whether a file of this name could be a part of ours, or a companion such as {@code sitemap.html}. */
    public static boolean isPartOrCompanion(String name) {
        return isPart(name) || COMPANION.matcher(name).matches();
    }

    /** Tells whether a file of this name could be a part of ours, or an index after the first. */
    public static boolean isPart(String name) {
        return PART.matcher(name).matches();
    }

    /** Returns {@code sitemap.xml} for index 1, then {@code sitemap-index-2.xml} and so on. */
    public static String index(int number) {
        return number == 1 ? ENTRY : "sitemap-index-" + number + ".xml";
    }

    /** Tells whether a section may have this name: lower-case letters and digits, joined by hyphens. */
    public static boolean isSectionName(String name) {
        return SECTION.matcher(name).matches();
    }

    /** Returns {@code sitemap.txt} for page 1 and "txt", then {@code sitemap-2.txt} and so on. */
    public static String numbered(int page, String extension) {
        return "sitemap" + (page == 1 ? "" : "-" + page) + "." + extension;
    }

    /**
     * Names a part for the range of URLs that it covers. A part is thus replaced in place only by one that covers the
     * same range, and an index that is about to be replaced never loses a URL to a part that it does not name.
     */
    public static String part(String section, String range, boolean gzip) {
        return "sitemap-" + (section.isEmpty() ? "" : section + "-")
                + digest(range.getBytes(UTF_8)).substring(0, 12) + (gzip ? ".xml.gz" : ".xml");
    }

    /** Names a part for its bytes, so that it is never replaced. For storage that cannot replace a file in one step. */
    public static String partOf(byte[] content, boolean gzip) {
        // A name that is taken is trusted to hold the same bytes, so it has twice the digits.
        String digest = digest(content);
        return "sitemap-" + digest.substring(0, 12) + "-" + digest.substring(12, 24) + (gzip ? ".xml.gz" : ".xml");
    }

    /** Returns the SHA-256 of the bytes, in hexadecimal. */
    public static String digest(byte[] bytes) {
        try {
            return HexFormat.of()
                    .formatHex(
                            java.security.MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (java.security.NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java runtime has SHA-256", e);
        }
    }
}
