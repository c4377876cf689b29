package dev.portolan.protocol.check;

import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.Collection;

/** Tells which sitemaps a site's robots.txt names, and so allows to list that site's URLs from anywhere. */
@FunctionalInterface
public interface RobotsGrants {
    /** Returns the sitemaps named by the robots.txt of this root. Called on several threads, once a root and file. */
    Collection<Url> sitemapsOf(Url root) throws IOException;

    /** Tells whether its site's robots.txt keeps Googlebot from a sitemap that was fetched. */
    default boolean blocks(Url sitemap) throws IOException {
        return false;
    }
}
