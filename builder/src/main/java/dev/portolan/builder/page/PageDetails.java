package dev.portolan.builder.page;

import dev.portolan.protocol.url.Url;
import java.util.List;

/**
 * What a report needs to know of an HTML page, beyond its {@link PageFacts}.
 *
 * @param description its meta description, or ""
 * @param headings its headings from h1 to h3, each as its level, a space and its text
 * @param anchors its links, less those that repeat an address, fragment and region
 * @param resources the images, scripts and stylesheets that it loads
 * @param ids the {@code String.hashCode} of each name that a fragment can point to
 * @param words how many words its main text has
 * @param text the first {@link #MAX_TEXT} characters of its main text, one block a line
 * @param blocks the hashes that make up its {@link Fingerprint}
 */
@SuppressWarnings("ArrayRecordComponent") // Thousands of numbers a page, and never compared as a record.
public record PageDetails(
        String description,
        List<String> headings,
        List<Anchor> anchors,
        List<Resource> resources,
        int[] ids,
        int words,
        String text,
        int[] blocks) {

    public static final int MAX_TEXT = 12_000;

    /**
     * One link.
     *
     * @param link its place in {@link PageFacts#links}
     * @param fragment the part after {@code #}, or ""
     * @param text its text, or its image's alt text
     * @param region where it stands
     */
    public record Anchor(int link, String fragment, String text, Region region) {}

    /**
     * A file that the page loads.
     *
     * @param tag "img", "script" or "link"
     * @param url its address
     * @param lacksAlt whether it is an image without an alt attribute
     */
    public record Resource(String tag, Url url, boolean lacksAlt) {}
}
