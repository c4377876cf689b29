package dev.portolan.builder.state;

import dev.portolan.protocol.url.Url;
import org.jspecify.annotations.Nullable;

/**
 * Where an address was found.
 *
 * @param source the source, as messages name it: "crawl", "folder", a file's name
 * @param line the line within a file, or 0
 * @param page the page that first linked to it, if any
 */
public record Place(String source, long line, @Nullable Url page) {
    /** The source of an address that is known from another tool's sitemap alone. */
    public static final String OTHER_SITEMAP = "the replaced sitemap";

    /** The source of an address that is known from people's visits. */
    public static final String VISITS = "visits";

    /** The source of what was learned by fetching an address that a list or the like named. */
    public static final String VERIFICATION = "verification";

    public static Place of(String source) {
        return new Place(source, 0, null);
    }

    /** Tells whether the address came from a list, a query or visits, and so needs no link to stay listed. */
    public boolean isNamed() {
        return line > 0 || source.equals(VISITS) || source.equals(VERIFICATION);
    }

    @Override
    public String toString() {
        return page != null ? page.toString() : line > 0 ? source + ":" + line : source;
    }
}
