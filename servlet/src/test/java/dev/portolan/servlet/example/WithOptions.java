package dev.portolan.servlet.example;

import dev.portolan.servlet.EntrySupplier;
import dev.portolan.servlet.SitemapFilter;
import java.time.Duration;

/** The manual's example of options. */
public final class WithOptions {
    private WithOptions() {}

    public static SitemapFilter of(EntrySupplier supplier) {
        SitemapFilter sitemap = SitemapFilter.builder("https://example.com", supplier)
                .cacheFor(Duration.ofHours(6))
                .robotsTxt("User-agent: *\nDisallow: /cart\n")
                .build();
        return sitemap;
    }
}
