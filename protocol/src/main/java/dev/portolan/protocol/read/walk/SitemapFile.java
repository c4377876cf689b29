package dev.portolan.protocol.read.walk;

import dev.portolan.protocol.finding.Place;
import dev.portolan.protocol.source.SitemapSource;
import dev.portolan.protocol.url.Url;
import org.jspecify.annotations.Nullable;

/**
 * One file of a traversal.
 *
 * @param source where it comes from
 * @param parent the index that lists it
 * @param listedAs its address in that index
 * @param listedAt its place in that index
 */
public record SitemapFile(
        SitemapSource source,
        @Nullable SitemapFile parent,
        @Nullable Url listedAs,
        @Nullable Place listedAt) {

    public String name() {
        return source.name();
    }

    /** Returns how many indexes stand above it. */
    public int depth() {
        return parent == null ? 0 : parent.depth() + 1;
    }

    /** Returns where to report what concerns the file as a whole: in its index, or else at its start. */
    public Place place() {
        return listedAt == null ? Place.startOf(name()) : listedAt;
    }
}
