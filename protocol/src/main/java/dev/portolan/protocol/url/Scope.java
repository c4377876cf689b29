package dev.portolan.protocol.url;

/**
 * The addresses that a sitemap may list: those of one scheme, host and port, in one folder or below it.
 *
 * @param folder the folder, which ends in a slash
 */
public record Scope(Url folder) {
    /** Takes the address as a folder's, with or without its final slash. */
    public Scope {
        folder = folder.asFolder();
    }

    /** Returns what the sitemap served at this address covers, unless a robots.txt grants it more. */
    public static Scope ofSitemapAt(Url sitemap) {
        return new Scope(sitemap.folder());
    }

    /** Tells whether a sitemap with this scope may list the address. */
    public boolean contains(Url url) {
        return url.isUnder(folder);
    }

    /** Says, as a clause, why an address is outside this scope. */
    public String whyOutside(Url url) {
        if (!url.host().equals(folder.host())) {
            return "its host is " + url.host() + ", not " + folder.host();
        }
        if (!url.scheme().equals(folder.scheme())) {
            return "its scheme is " + url.scheme() + ", not " + folder.scheme();
        }
        return url.sameOrigin(folder)
                ? "it is not in the folder " + folder.path()
                : "its port is not that of " + folder.origin();
    }
}
