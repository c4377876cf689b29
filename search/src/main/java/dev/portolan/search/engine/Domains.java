package dev.portolan.search.engine;

import dev.portolan.protocol.url.Url;

/** Tells which hosts belong with a site. */
public final class Domains {
    private Domains() {}

    /** Tells whether an address is on the site's host, less any "www", or on a subdomain of that. */
    public static boolean isWithin(Url url, Url site) {
        return ("." + url.host()).endsWith("." + site.host().replaceFirst("^www\\.", ""));
    }
}
