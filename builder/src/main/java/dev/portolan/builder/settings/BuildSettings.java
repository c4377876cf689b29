package dev.portolan.builder.settings;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.rules.PathFilter;
import dev.portolan.protocol.address.Spellings;
import dev.portolan.protocol.entry.Limits;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.WriteOptions;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the user asks of a build, apart from its sources. Make one with {@link #builder}.
 *
 * @param baseUrl the site's public address, or null to take it from the first source that knows one
 * @param out where the files go, or null for the folder source, else the current folder
 * @param state the site's state folder, or null for the user's default
 * @param location where the files will be served, or null for the base URL
 * @param previous the sitemap being replaced, as a file or an address, or null for the one in {@code out}
 * @param filter the user's choice of paths
 * @param pathRules values for the pages that declare none; for each value, the first rule that has it counts
 * @param sections the groups of pages that get parts of their own; a page belongs to the first that matches
 * @param fetch how requests are made
 * @param maxPages the most HTML pages that one crawl reads
 * @param maxDepth the most links between the start page and any other
 * @param maxUrls the most URLs in one file
 * @param maxBytes the most uncompressed bytes in one file
 * @param htmlTemplate a page into which the table of contents is set
 * @param htmlStylesheet the address of a stylesheet for the table of contents
 * @param options the switches that are on
 * @param clock tells the time of changes, grace periods and news
 */
public record BuildSettings(
        @Nullable Url baseUrl,
        @Nullable Path out,
        @Nullable Path state,
        @Nullable Url location,
        @Nullable String previous,
        PathFilter filter,
        List<PathRule> pathRules,
        List<Section> sections,
        FetchSettings fetch,
        int maxPages,
        int maxDepth,
        int maxUrls,
        int maxBytes,
        @Nullable Path htmlTemplate,
        @Nullable String htmlStylesheet,
        Set<Option> options,
        Clock clock) {

    public BuildSettings {
        baseUrl = baseUrl == null ? null : Spellings.namesIndexFile(baseUrl) ? baseUrl.folder() : baseUrl.asFolder();
        options = Set.copyOf(options);
        pathRules = List.copyOf(pathRules);
        sections = List.copyOf(sections);
        require(
                !options.containsAll(Set.of(Option.VERIFY, Option.NO_VERIFY)),
                "give --verify or --no-verify, not both");
        require(
                !options.contains(Option.NEWS)
                        || sections.stream().noneMatch(section -> section.name().equals(Section.NEWS)),
                "--news writes the section 'news' itself; give yours another name");
        require(maxPages > 0, "--max-pages must be 1 or more");
        require(maxDepth >= 0, "--max-depth must be 0 or more");
        require(maxUrls >= 1 && maxUrls <= Limits.MAX_URLS, "--max-urls must be from 1 to " + Limits.MAX_URLS);
        require(
                maxBytes >= WriteOptions.MIN_BYTES && maxBytes <= Limits.MAX_BYTES,
                "--max-bytes must be from " + WriteOptions.MIN_BYTES + " to " + Limits.MAX_BYTES);
        require(
                baseUrl != null || !options.contains(Option.STAGING),
                "--staging needs the public address: add --base-url https://example.com");
        require(
                location == null
                        || !location.path().matches("(?i).*\\.(xml|gz)")
                        || location.path().endsWith("/" + FileNames.ENTRY),
                "--location must be a folder or end in /sitemap.xml, which is always the file's name");
    }

    public static Builder builder() {
        return new Builder();
    }

    public boolean has(Option option) {
        return options.contains(option);
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw Failure.badInput(otherwise);
        }
    }

    /** Starts from the defaults. */
    public static final class Builder {
        private @Nullable Url baseUrl;
        private @Nullable Path out;
        private @Nullable Path state;
        private @Nullable Url location;
        private @Nullable String previous;
        private PathFilter filter = PathFilter.ALL;
        private List<PathRule> pathRules = List.of();
        private List<Section> sections = List.of();
        private FetchSettings fetch = FetchSettings.defaults();
        private int maxPages = Integer.MAX_VALUE;
        private int maxDepth = Integer.MAX_VALUE;
        private int maxUrls = Limits.MAX_URLS;
        private int maxBytes = Limits.PORTABLE_BYTES;
        private @Nullable Path htmlTemplate;
        private @Nullable String htmlStylesheet;
        private final Set<Option> options = EnumSet.noneOf(Option.class);
        private Clock clock = Clock.system(ZoneId.systemDefault());

        private Builder() {}

        public Builder baseUrl(@Nullable Url baseUrl) {
            this.baseUrl = baseUrl;
            return this;
        }

        public Builder out(@Nullable Path out) {
            this.out = out;
            return this;
        }

        public Builder state(@Nullable Path state) {
            this.state = state;
            return this;
        }

        public Builder location(@Nullable Url location) {
            this.location = location;
            return this;
        }

        public Builder previous(@Nullable String previous) {
            this.previous = previous;
            return this;
        }

        public Builder filter(PathFilter filter) {
            this.filter = filter;
            return this;
        }

        public Builder pathRules(List<PathRule> pathRules) {
            this.pathRules = pathRules;
            return this;
        }

        public Builder sections(List<Section> sections) {
            this.sections = sections;
            return this;
        }

        public Builder fetch(FetchSettings fetch) {
            this.fetch = fetch;
            return this;
        }

        public Builder maxPages(int maxPages) {
            this.maxPages = maxPages;
            return this;
        }

        public Builder maxDepth(int maxDepth) {
            this.maxDepth = maxDepth;
            return this;
        }

        public Builder maxUrls(int maxUrls) {
            this.maxUrls = maxUrls;
            return this;
        }

        public Builder maxBytes(int maxBytes) {
            this.maxBytes = maxBytes;
            return this;
        }

        public Builder htmlTemplate(@Nullable Path htmlTemplate) {
            this.htmlTemplate = htmlTemplate;
            return this;
        }

        public Builder htmlStylesheet(@Nullable String htmlStylesheet) {
            this.htmlStylesheet = htmlStylesheet;
            return this;
        }

        public Builder with(Option... switches) {
            options.addAll(List.of(switches));
            return this;
        }

        public Builder clock(Clock clock) {
            this.clock = clock;
            return this;
        }

        public BuildSettings build() {
            return new BuildSettings(
                    baseUrl,
                    out,
                    state,
                    location,
                    previous,
                    filter,
                    pathRules,
                    sections,
                    fetch,
                    maxPages,
                    maxDepth,
                    maxUrls,
                    maxBytes,
                    htmlTemplate,
                    htmlStylesheet,
                    options,
                    clock);
        }
    }
}
