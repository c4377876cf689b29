package dev.portolan.servlet.example;

import dev.portolan.protocol.entry.Entry;
import dev.portolan.servlet.SitemapFilter;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;
import java.util.List;

@WebListener
public class ShopSitemap implements ServletContextListener {
    @Override
    public void contextInitialized(ServletContextEvent event) {
        List<String> pages = List.of("https://example.com/", "https://example.com/about");
        SitemapFilter.of("https://example.com", entries -> entries.addAll(pages, Entry::of))
                .register(event.getServletContext());
    }
}
