package dev.portolan.builder;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.input.Input;
import dev.portolan.builder.pipeline.BuildResult;
import dev.portolan.builder.pipeline.Pipeline;
import dev.portolan.builder.rules.PathFilter;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.folder.FolderSource;
import dev.portolan.builder.source.list.ListSource;
import dev.portolan.builder.source.web.CrawlSource;
import dev.portolan.builder.state.Counts;
import dev.portolan.protocol.url.InvalidUrlException;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A whole build, as {@code portolan build} runs it: it finds the pages, leaves out those that must not be listed, dates
 * them by their changes, and publishes only a sitemap that is fit.
 *
 * <pre>{@code
 * BuildOutcome outcome = SitemapBuilder.of("https://example.com").crawl().out(Path.of("public")).build();
 * }</pre>
 *
 * <p>Name one source or more; they are read in that order, and what they say of one page is merged. A setting has the
 * name and the default of the command's flag, by which messages call it. A builder is for one thread, and may build any
 * number of times.
 */
public final class SitemapBuilder {
    private final String baseUrl;
    private final BuildSettings.Builder settings = BuildSettings.builder();
    private final List<Source> sources = new ArrayList<>();
    private final List<String> includes = new ArrayList<>();
    private final List<String> excludes = new ArrayList<>();
    private FetchSettings fetch = FetchSettings.defaults();
    private Consumer<String> warnings;

    private SitemapBuilder(String baseUrl) {
        this.baseUrl = baseUrl;
        settings.baseUrl(Url.parse(baseUrl));
        warnings = WriteOptions.of(baseUrl).warnings();
    }

    /**
     * Starts a build of the site at a public address, such as {@code https://example.com}.
     *
     * @throws InvalidUrlException if that is no absolute http or https address
     */
    public static SitemapBuilder of(String baseUrl) {
        return new SitemapBuilder(baseUrl);
    }

    /** Adds the pages that a crawl from the base URL finds. It obeys robots.txt, and adapts its pace to the site. */
    public SitemapBuilder crawl() {
        return crawl(baseUrl);
    }

    /** Adds a crawl from another address, such as the application's own port. Its pages are listed at the base URL. */
    public SitemapBuilder crawl(String start) {
        sources.add(new CrawlSource(start));
        return this;
    }

    /** Adds the pages in a folder that is served as it is at the base URL. */
    public SitemapBuilder folder(Path folder) {
        sources.add(new FolderSource(folder));
        return this;
    }

    /** Adds the pages that a file lists: text, CSV, TSV, xlsx, JSON, a sitemap or a feed, compressed or not. */
    public SitemapBuilder list(Path file) {
        sources.add(new ListSource(Input.of(file)));
        return this;
    }

    /** Adds the caller's own pages, as in {@code source("products", products::forEach)}. Messages show the name. */
    public SitemapBuilder source(String name, EntrySource source) {
        sources.add(new CallersSource(name, source));
        return this;
    }

    /** Sets the folder that the files go to. The default is the {@link #folder} source, or else the current folder. */
    public SitemapBuilder out(Path folder) {
        settings.out(folder);
        return this;
    }

    /**
     * Sets the folder in which the site is remembered between builds, which must not be public. The default is the
     * command's: one for each base URL, under {@code $XDG_STATE_HOME/portolan} or the platform's equivalent.
     */
    public SitemapBuilder state(Path folder) {
        settings.state(folder);
        return this;
    }

    /** Sets the address of the folder in which the files will be served. The default is the base URL. */
    public SitemapBuilder location(String address) {
        settings.location(Url.parse(address));
        return this;
    }

    /** Names the sitemap being replaced, as a file or an address. The default is the one in the output folder. */
    public SitemapBuilder previous(String fileOrAddress) {
        settings.previous(fileOrAddress);
        return this;
    }

    /** Lists only the paths that match one of these globs, such as {@code /blog/**}. By default all are listed. */
    public SitemapBuilder include(String... patterns) {
        includes.addAll(List.of(patterns));
        return this;
    }

    /** Leaves out the paths that match one of these globs, even if they are included. */
    public SitemapBuilder exclude(String... patterns) {
        excludes.addAll(List.of(patterns));
        return this;
    }

    /** Sets the most HTML pages that one crawl reads. By default there is no limit. */
    public SitemapBuilder maxPages(int pages) {
        settings.maxPages(pages);
        return this;
    }

    /** Sets the most URLs in one file, from 1 to the default of 50,000. */
    public SitemapBuilder maxUrls(int urls) {
        settings.maxUrls(urls);
        return this;
    }

    /** Sets the most requests a second to one host. By default, or with 0, the pace follows the site's answers alone. */
    public SitemapBuilder rate(double requestsPerSecond) {
        fetch = fetch.withPace(fetch.concurrency(), requestsPerSecond);
        return this;
    }

    /** Adds a header, such as {@code Authorization}, which is sent to the crawled host and to no other. */
    public SitemapBuilder header(String name, String value) {
        fetch = fetch.withHeader(name, value);
        return this;
    }

    /** Makes {@code sitemap.xml} an index over compressed parts. */
    public SitemapBuilder gzip() {
        settings.with(Option.GZIP);
        return this;
    }

    /**
     * Puts the {@code Sitemap:} line into the output folder's robots.txt, starting from the site's own if there is
     * none.
     */
    public SitemapBuilder robots() {
        settings.with(Option.ROBOTS);
        return this;
    }

    /** Lists the images in the content of the pages that are read. */
    public SitemapBuilder images() {
        settings.with(Option.IMAGES);
        return this;
    }

    /** Lists the videos on the pages that are read. */
    public SitemapBuilder videos() {
        settings.with(Option.VIDEOS);
        return this;
    }

    /** Writes a part with the articles of the last two days. */
    public SitemapBuilder news() {
        settings.with(Option.NEWS);
        return this;
    }

    /** Also writes {@code sitemap.html}, a table of contents for people. */
    public SitemapBuilder html() {
        settings.with(Option.HTML);
        return this;
    }

    /** Also writes {@code sitemap.txt}. */
    public SitemapBuilder text() {
        settings.with(Option.TEXT);
        return this;
    }

    /** Lists PDF files and the like too. */
    public SitemapBuilder documents() {
        settings.with(Option.DOCUMENTS);
        return this;
    }

    /** Lists a folder's {@code about.html} as {@code /about}. */
    public SitemapBuilder cleanUrls() {
        settings.with(Option.CLEAN_URLS);
        return this;
    }

    /** Ignores what hides the crawled host from search engines, and applies the public site's robots.txt. */
    public SitemapBuilder staging() {
        settings.with(Option.STAGING);
        return this;
    }

    /** Fetches the pages that lists and custom sources name, and lists only those that may be indexed. */
    public SitemapBuilder verify() {
        settings.with(Option.VERIFY);
        return this;
    }

    /** Publishes although more than 30% of the URLs go, and measures later builds against this one. */
    public SitemapBuilder allowShrink() {
        settings.with(Option.ALLOW_SHRINK);
        return this;
    }

    /** Does all but change the output folder and the state. */
    public SitemapBuilder dryRun() {
        settings.with(Option.DRY_RUN);
        return this;
    }

    /**
     * Sets who hears of what should be mended or known, one message at a time but on any thread. The default is the
     * {@link System.Logger} named {@code dev.portolan}.
     */
    public SitemapBuilder warnings(Consumer<String> warnings) {
        this.warnings = warnings;
        return this;
    }

    /**
     * Builds and publishes the sitemap. Whatever goes wrong, the one that was there stays whole.
     *
     * @throws Failure if a setting is wrong, a source fails, the site is down, or the sitemap would be empty or lose too
     *     many of its URLs
     * @throws java.io.InterruptedIOException if the thread is interrupted; a crawl then resumes the next time
     * @throws IOException if the disk fails
     */
    public BuildOutcome build() throws IOException {
        if (sources.isEmpty()) {
            throw Failure.badInput("name a source before build(): call crawl, folder, list or source.");
        }
        Slf4jNotice.suppress();
        BuildResult result = Pipeline.build(
                settings.filter(new PathFilter(includes, excludes)).fetch(fetch).build(),
                sources,
                new InTurn(warnings));
        if (result.refusal() != null) {
            throw Failure.refused(result.refusal());
        }
        Counts counts = result.build().counts();
        Map<String, Long> skipped = new LinkedHashMap<>();
        counts.skipped().forEach((reason, count) -> skipped.put(reason.code(), count));
        return new BuildOutcome(
                result.build().sitemapUrl(),
                counts.listed(),
                Collections.unmodifiableMap(skipped),
                counts.added(),
                counts.changed(),
                counts.removed(),
                result.build().files());
    }

    private record InTurn(Consumer<String> warnings) implements Listener {
        @Override
        public synchronized void warn(String message) {
            warnings.accept(message);
        }
    }
}
