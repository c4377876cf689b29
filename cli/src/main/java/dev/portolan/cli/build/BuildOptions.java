package dev.portolan.cli.build;

import static dev.portolan.builder.settings.Option.ALLOW_SHRINK;
import static dev.portolan.builder.settings.Option.CLEAN_URLS;
import static dev.portolan.builder.settings.Option.DOCUMENTS;
import static dev.portolan.builder.settings.Option.DRY_RUN;
import static dev.portolan.builder.settings.Option.GZIP;
import static dev.portolan.builder.settings.Option.HTML;
import static dev.portolan.builder.settings.Option.IMAGES;
import static dev.portolan.builder.settings.Option.NEWS;
import static dev.portolan.builder.settings.Option.NO_CHANGEFREQ;
import static dev.portolan.builder.settings.Option.NO_PRIORITY;
import static dev.portolan.builder.settings.Option.NO_VERIFY;
import static dev.portolan.builder.settings.Option.ROBOTS;
import static dev.portolan.builder.settings.Option.STAGING;
import static dev.portolan.builder.settings.Option.TEXT;
import static dev.portolan.builder.settings.Option.VERIFY;
import static dev.portolan.builder.settings.Option.VIDEOS;

import dev.portolan.builder.rules.PathFilter;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.protocol.entry.Limits;
import dev.portolan.protocol.url.Url;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that make up {@link BuildSettings}. */
final class BuildOptions {
    @Option(
            names = "--base-url",
            paramLabel = "URL",
            description =
                    "The site's public address. Required for a folder, a CMS or logs alone; for a crawl, it lets you read localhost or staging and publish under the real host.")
    @Nullable
    Url baseUrl;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where the files go (default: the folder source, else the current folder).")
    @Nullable
    Path out;

    @Option(
            names = "--location",
            paramLabel = "URL",
            description = "Where the files will be served, if not at the base URL.")
    @Nullable
    Url location;

    @Option(
            names = "--state",
            paramLabel = "DIR",
            description = "Where this site's history is kept (default: under $XDG_STATE_HOME/portolan).")
    @Nullable
    Path state;

    @Option(
            names = "--previous",
            paramLabel = "FILE|URL",
            description = "The sitemap being replaced, for a CI job that starts clean.")
    @Nullable
    String previous;

    @Option(names = "--dry-run", description = "Show what would change, and alter nothing.")
    boolean dryRun;

    @Option(names = "--allow-shrink", description = "Publish although over 30%% of the URLs go.")
    boolean allowShrink;

    @Option(
            names = "--include",
            paramLabel = "PATTERN",
            description =
                    "List only these paths: a glob such as '/blog/**', or a regular expression after 're:'. May be repeated.")
    List<String> includes = new ArrayList<>();

    @Option(
            names = "--exclude",
            paramLabel = "PATTERN",
            description = "Neither read nor list these paths. May be repeated.")
    List<String> excludes = new ArrayList<>();

    @Option(
            names = "--verify",
            description = "Fetch the pages that lists and queries name, and list only those that pass.")
    boolean verify;

    @Option(names = "--no-verify", description = "List pages from visits and CMSs without fetching them.")
    boolean noVerify;

    @Option(names = "--documents", description = "Also list PDF files and the like.")
    boolean documents;

    @Option(names = "--clean-urls", description = "In a folder, list about.html as /about.")
    boolean cleanUrls;

    @Option(
            names = "--staging",
            description =
                    "Ignore the crawled host's blanket Disallow and X-Robots-Tag, and apply the public site's robots.txt.")
    boolean staging;

    @Option(names = "--max-pages", paramLabel = "N", description = "Stop a crawl after N pages.")
    int maxPages = Integer.MAX_VALUE;

    @Option(names = "--max-depth", paramLabel = "N", description = "Follow at most N links from the start.")
    int maxDepth = Integer.MAX_VALUE;

    @Option(names = "--robots", description = "Put the Sitemap: line into the output folder's robots.txt.")
    boolean robots;

    @Option(names = "--gzip", description = "Make sitemap.xml an index over .xml.gz parts.")
    boolean gzip;

    @Option(
            names = "--max-urls",
            paramLabel = "N",
            description = "The most URLs in one file (default: ${DEFAULT-VALUE}).")
    int maxUrls = Limits.MAX_URLS;

    @Option(
            names = "--max-bytes",
            paramLabel = "N",
            description = "The most uncompressed bytes in one file (default: ${DEFAULT-VALUE}; at most 52428800).")
    int maxBytes = Limits.PORTABLE_BYTES;

    @Option(names = "--no-priority", description = "Write no priority.")
    boolean noPriority;

    @Option(names = "--no-changefreq", description = "Write no changefreq.")
    boolean noChangefreq;

    @Option(names = "--images", description = "List the images in each page's content.")
    boolean images;

    @Option(names = "--videos", description = "List each page's videos.")
    boolean videos;

    @Option(names = "--news", description = "Write a news sitemap of the last two days' articles.")
    boolean news;

    @Option(names = "--text", description = "Also write sitemap.txt.")
    boolean text;

    @Option(names = "--html", description = "Also write sitemap.html, a table of contents for people.")
    boolean html;

    @Option(
            names = "--html-template",
            paramLabel = "FILE",
            description = "Set that table of contents into this page, at its {{content}}.")
    @Nullable
    Path htmlTemplate;

    @Option(
            names = "--html-stylesheet",
            paramLabel = "URL",
            description = "Style it with this stylesheet in place of ours.")
    @Nullable
    String htmlStylesheet;

    BuildSettings.Builder toBuilder() {
        BuildSettings.Builder settings = BuildSettings.builder()
                .baseUrl(baseUrl)
                .out(out)
                .location(location)
                .state(state)
                .previous(previous)
                .filter(new PathFilter(includes, excludes))
                .maxPages(maxPages)
                .maxDepth(maxDepth)
                .maxUrls(maxUrls)
                .maxBytes(maxBytes)
                .htmlTemplate(htmlTemplate)
                .htmlStylesheet(htmlStylesheet);
        Stream.of(
                        Map.entry(DRY_RUN, dryRun),
                        Map.entry(ALLOW_SHRINK, allowShrink),
                        Map.entry(DOCUMENTS, documents),
                        Map.entry(CLEAN_URLS, cleanUrls),
                        Map.entry(STAGING, staging),
                        Map.entry(ROBOTS, robots),
                        Map.entry(GZIP, gzip),
                        Map.entry(VERIFY, verify),
                        Map.entry(NO_VERIFY, noVerify),
                        Map.entry(NO_PRIORITY, noPriority),
                        Map.entry(NO_CHANGEFREQ, noChangefreq),
                        Map.entry(IMAGES, images),
                        Map.entry(VIDEOS, videos),
                        Map.entry(NEWS, news),
                        Map.entry(TEXT, text),
                        Map.entry(HTML, html || htmlTemplate != null || htmlStylesheet != null))
                .filter(Map.Entry::getValue)
                .forEach(option -> settings.with(option.getKey()));
        return settings;
    }
}
