package dev.portolan.protocol.diff;

import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.url.Url;
import java.util.List;

/** How one URL differs between two sitemaps. */
public sealed interface Difference {
    /** Returns the URL that differs. */
    Url loc();

    /**
     * A URL that only the new sitemap lists.
     *
     * @param entry what the new one says of it
     */
    record Added(Entry entry) implements Difference {
        @Override
        public Url loc() {
            return entry.loc();
        }
    }

    /**
     * A URL that only the old sitemap lists.
     *
     * @param entry what the old one says of it
     */
    record Removed(Entry entry) implements Difference {
        @Override
        public Url loc() {
            return entry.loc();
        }
    }

    /**
     * A URL of which the two say different things.
     *
     * @param before what the old one says
     * @param after what the new one says
     * @param fields which differ, by the names of {@link Entry}'s components
     */
    record Changed(Entry before, Entry after, List<String> fields) implements Difference {
        @Override
        public Url loc() {
            return after.loc();
        }
    }
}
