package dev.portolan.search.google;

import dev.portolan.builder.rows.Json;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.ApiClient;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A site as Search Console lists it.
 *
 * @param name exactly as listed: an address, or {@code sc-domain:} and a domain
 * @param permission the account's permission, in lower case without separators
 */
record Property(String name, String permission) {
    private static final String DOMAIN = "sc-domain:";

    /** The API's description spells the permission SITE_OWNER, and its answers siteOwner. */
    static Property of(Json entry) {
        return new Property(
                entry.get("siteUrl").text(),
                entry.get("permissionLevel").text().replace("_", "").toLowerCase(Locale.ROOT));
    }

    /** Chooses among those that hold the site: one that holds its sitemap too, then one that takes submissions, then the narrowest. */
    static Optional<Property> choose(List<Property> listed, Url site, Url sitemap) {
        return listed.stream()
                .filter(property -> property.isVerified() && property.covers(site))
                .max(Comparator.comparing((Property property) -> property.covers(sitemap))
                        .thenComparing(property -> !property.permission.equals("siterestricteduser"))
                        .thenComparing(property -> !property.name.startsWith(DOMAIN))
                        .thenComparing(property -> property.name.length()));
    }

    boolean isVerified() {
        return !permission.equals("siteunverifieduser");
    }

    boolean covers(Url url) {
        if (name.startsWith(DOMAIN)) {
            return Url.tryParse("http://" + name.substring(DOMAIN.length()))
                    .filter(domain -> ("." + url.host()).endsWith("." + domain.host()))
                    .isPresent();
        }
        return Url.tryParse(name)
                .filter(prefix -> url.isUnder(prefix.asFolder()))
                .isPresent();
    }

    /** Tells whether it holds the site and nothing else. */
    boolean isExactly(Url site) {
        return !name.startsWith(DOMAIN)
                && Url.tryParse(name).filter(site::equals).isPresent();
    }

    /** Returns the path of its resource in the API. */
    String path() {
        return "webmasters/v3/sites/" + ApiClient.encode(name);
    }
}
