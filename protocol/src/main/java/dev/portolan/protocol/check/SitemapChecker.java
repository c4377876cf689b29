package dev.portolan.protocol.check;

import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.read.walk.Traversal;
import dev.portolan.protocol.source.SitemapSource;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds every fault in a sitemap and in the sitemaps that it lists, in bounded memory.
 *
 * <pre>{@code
 * try (CheckReport report = SitemapChecker.of(SitemapSource.file(path)).check()) {
 *     report.forEach(System.out::println);
 * }
 * }</pre>
 */
public final class SitemapChecker {
    private final List<SitemapSource> sources;
    private @Nullable PageCheck pages;

    @Nullable
    Url location;

    @Nullable
    RobotsGrants robots;

    Clock clock = Clock.systemUTC();

    private SitemapChecker(List<SitemapSource> sources) {
        this.sources = List.copyOf(sources);
    }

    /** Prepares to check one sitemap and, if it is an index, those that it lists. */
    public static SitemapChecker of(SitemapSource source) {
        return of(List.of(source));
    }

    /** Checks several sitemaps as one site's, so that a URL in two of them is a duplicate. */
    public static SitemapChecker of(List<SitemapSource> sources) {
        return new SitemapChecker(sources);
    }

    /**
     * Says where the sitemap will be served: its own address, or its folder's with a final slash. Without this, a
     * fetched file is served where it was found, and a local file at the root of its first URL.
     */
    public SitemapChecker location(Url location) {
        this.location = location;
        return this;
    }

    /** Lets a robots.txt that names the sitemap excuse URLs outside its folder. By default none does. */
    public SitemapChecker robots(RobotsGrants robots) {
        this.robots = robots;
        return this;
    }

    /** Also looks at each listed page. By default nothing is fetched. */
    public SitemapChecker pages(PageCheck pages) {
        this.pages = pages;
        return this;
    }

    /** Sets the clock by which dates are in the future and news is old. */
    public SitemapChecker clock(Clock clock) {
        this.clock = clock;
        return this;
    }

    /**
     * Runs the check. The caller closes the report.
     *
     * @throws IOException if the one sitemap asked for cannot be opened; all else is a finding
     */
    public CheckReport check() throws IOException {
        Path scratch = Path.of(System.getProperty("java.io.tmpdir"));
        CheckReport report = new CheckReport(scratch);
        try (PageRules rules = new PageRules(scratch, report, pages);
                Traversal<FileFacts> files = new Traversal<>(
                        sources,
                        true,
                        (file, servedAt, out) -> new FileCheck(file, servedAt, this, out),
                        report::add)) {
            gather(files, rules, report);
            rules.finish();
            return report;
        } catch (IOException | RuntimeException e) {
            report.close();
            throw e;
        }
    }

    private static void gather(Traversal<FileFacts> files, PageRules rules, CheckReport report) throws IOException {
        Lastmods lastmods = new Lastmods();
        int file = 0;
        for (FileFacts facts = files.next(); facts != null; facts = files.next()) {
            if (facts instanceof FileFacts.Page page) {
                rules.add(file, page);
            } else if (facts instanceof FileFacts.Begin begin) {
                file = report.fileNumber(begin.file());
            } else if (facts instanceof FileFacts.End end) {
                report.addUrls(end.urls());
                lastmods.addAll(end.lastmods());
            }
        }
        Optional<Finding> same = lastmods.finding();
        if (same.isPresent()) {
            report.add(same.get());
        }
    }
}
