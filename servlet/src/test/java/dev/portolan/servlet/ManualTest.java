package dev.portolan.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.entry.Entry;
import dev.portolan.servlet.example.ShopSitemap;
import dev.portolan.servlet.example.WithOptions;
import jakarta.servlet.ServletContextEvent;
import org.junit.jupiter.api.Test;

/** Runs the examples of docs/servlet.md. Those for Spring Boot are run by the example application's own test. */
class ManualTest extends ContainerContract {
    @Test
    void theListener() throws Exception {
        shop.deploy("", (classes, context) -> new ShopSitemap().contextInitialized(new ServletContextEvent(context)));

        assertThat(shop.get("/sitemap.xml").locs())
                .containsExactly("https://example.com/", "https://example.com/about");
    }

    @Test
    void theOptions() throws Exception {
        SitemapFilter filter = WithOptions.of(entries -> entries.add(Entry.of("https://example.com/")));
        shop.deploy("", (classes, context) -> filter.register(context));

        assertThat(shop.get("/robots.txt").text()).endsWith("/cart\n\nSitemap: https://example.com/sitemap.xml\n");
        assertThat(shop.get("/sitemap.xml").locs()).containsExactly("https://example.com/");
    }
}
