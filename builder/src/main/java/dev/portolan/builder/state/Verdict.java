package dev.portolan.builder.state;

import dev.portolan.builder.rules.Skip;
import dev.portolan.protocol.entry.Entry;

/** What a build decided about one address. */
public sealed interface Verdict {
    /** Returns the address in normal form, or for an unusable one what is wrong with it. */
    String url();

    Place place();

    History history();

    /**
     * It is in the sitemap.
     *
     * @param entry as it was written, but with any news block, which is written apart
     * @param title the page's title, or ""
     * @param dateBasis where its lastmod came from
     * @param frequencyBasis where its changefreq came from
     * @param priorityBasis where its priority came from
     * @param place where it was found
     * @param history what is remembered of it
     */
    record Listed(
            Entry entry,
            String title,
            Basis dateBasis,
            Basis frequencyBasis,
            Basis priorityBasis,
            Place place,
            History history)
            implements Verdict {
        @Override
        public String url() {
            return entry.loc().toString();
        }
    }

    /** It is not. */
    record Skipped(String url, Skip skip, Place place, History history) implements Verdict {}
}
