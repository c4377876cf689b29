package dev.portolan.benchmarks.programs;

import crawlercommons.sitemaps.SiteMap;
import crawlercommons.sitemaps.SiteMapParser;
import crawlercommons.sitemaps.UnknownFormatException;
import dev.portolan.benchmarks.inputs.Pages;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** Takes sitemap files, and prints how many URLs they hold. */
public final class CrawlerCommonsReads {
    private CrawlerCommonsReads() {}

    public static void main(String[] files) throws IOException, UnknownFormatException {
        SiteMapParser parser = new SiteMapParser();
        long urls = 0;
        for (String file : files) {
            // The address only gives the scope; nothing is fetched.
            SiteMap sitemap = (SiteMap) parser.parseSiteMap(
                    "text/xml",
                    Files.readAllBytes(Path.of(file)),
                    URI.create(Pages.BASE + "/sitemap.xml").toURL());
            urls += sitemap.getSiteMapUrls().size();
        }
        System.out.println(urls + " URLs");
    }
}
