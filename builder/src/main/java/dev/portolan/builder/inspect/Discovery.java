package dev.portolan.builder.inspect;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.Ask;
import dev.portolan.builder.fetch.FetchOutcome;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.protocol.read.scan.FileScanner;
import dev.portolan.protocol.source.SitemapSource;
import dev.portolan.protocol.url.Url;
import java.io.InterruptedIOException;
import java.util.List;

/** Finds the sitemaps of a site. */
final class Discovery {
    /** The protocol's name, then those of Yoast and Rank Math, Astro and Gatsby, and WordPress. */
    static final List<String> USUAL_NAMES = List.of(
            "sitemap.xml", "sitemap_index.xml", "sitemap-index.xml", "wp-sitemap.xml", "sitemap.xml.gz", "sitemap.txt");

    private static final Ask PEEK = Ask.file(16 * 1024);

    private Discovery() {}

    /** Returns the sitemap at an address, or those of the site if the address is its root or another folder's page. */
    static List<SitemapSource> at(Url url, Web web) throws InterruptedIOException {
        Fetcher fetcher = web.fetcher(url, true);
        boolean folder = url.equals(url.folder());
        if (!folder || (!url.equals(url.root()) && isSitemap(url, fetcher))) {
            return List.of(new RemoteSource(web, url, true));
        }
        List<Url> named = web.robots(url, fetcher).sitemaps();
        List<Url> inFolder =
                named.stream().filter(sitemap -> sitemap.isUnder(url)).toList();
        if (!url.equals(url.root()) && !inFolder.isEmpty()) {
            named = inFolder;
        } else if (!url.equals(url.root()) || named.isEmpty()) {
            for (String name : USUAL_NAMES) {
                if (isSitemap(url.resolve(name), fetcher)) {
                    return List.of(new RemoteSource(web, url.resolve(name), true));
                }
            }
        }
        if (named.isEmpty()) {
            throw Failure.badInput("found no sitemap for " + url + ": its robots.txt names none, and there is none at "
                    + String.join(", ", USUAL_NAMES) + "; give the sitemap's own URL");
        }
        return named.stream()
                .<SitemapSource>map(sitemap -> new RemoteSource(web, sitemap, web.isPrivate(url)))
                .toList();
    }

    private static boolean isSitemap(Url url, Fetcher fetcher) throws InterruptedIOException {
        FetchOutcome outcome = fetcher.follow(url, PEEK);
        if (outcome.isPassingFailure()) {
            throw Failure.unavailable(url + " " + outcome.describe());
        }
        return outcome instanceof FetchOutcome.Answered answer
                && answer.status() == 200
                && FileScanner.mayBeSitemap(answer.body());
    }
}
