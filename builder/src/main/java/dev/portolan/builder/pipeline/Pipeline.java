package dev.portolan.builder.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.decide.Judge;
import dev.portolan.builder.decide.ShrinkGuard;
import dev.portolan.builder.decide.Tally;
import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.fetch.RobotsTxt;
import dev.portolan.builder.history.Previous;
import dev.portolan.builder.output.Addon;
import dev.portolan.builder.output.Outputs;
import dev.portolan.builder.output.Placement;
import dev.portolan.builder.output.PublicRobots;
import dev.portolan.builder.output.RobotsLine;
import dev.portolan.builder.output.contents.TableOfContents;
import dev.portolan.builder.rules.UrlRules;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Sightings;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.source.web.Verification;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.PageStore;
import dev.portolan.builder.state.SiteState;
import dev.portolan.builder.state.SnapshotWriter;
import dev.portolan.builder.state.StateFolders;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.publish.Ownership;
import dev.portolan.protocol.publish.Publication;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.PublishedFile;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Runs a build: sources, then verdicts, then publication, then the record of it. */
public final class Pipeline {
    private final BuildSettings settings;
    private final Listener listener;
    private final List<Source.Opened> sources;
    private final List<Addon> addons;
    private final Instant startedAt;
    private final PublicRobots robots;
    private final Placement placement;
    private final UrlRules rules;

    private Pipeline(
            BuildSettings settings,
            List<Source.Opened> sources,
            List<Addon> addons,
            Instant startedAt,
            Listener listener)
            throws IOException {
        this.settings = settings;
        this.listener = listener;
        this.sources = sources;
        this.addons = new ArrayList<>(List.of(Verification.STEP));
        this.addons.addAll(addons);
        this.startedAt = startedAt;
        Url baseUrl = Optional.ofNullable(settings.baseUrl())
                .or(() -> sources.stream()
                        .flatMap(source -> source.site().stream())
                        .reduce(Pipeline::commonFolder))
                .orElseThrow(() ->
                        Failure.badInput("the site's public address is not known. Add --base-url https://example.com"));
        robots = new PublicRobots(
                baseUrl, settings.fetch(), first(Source.Opened::publicRobots).orElse(null));
        placement = Placement.of(settings, baseUrl, first(Source.Opened::folder), robots, listener);
        rules = new UrlRules(
                placement.site(), placement.writing().scope(), settings.filter(), settings.has(Option.DOCUMENTS));
    }

    /**
     * Builds and publishes a sitemap. Whatever goes wrong, the sitemap that was there stays whole.
     *
     * @return the result, which may be a refusal to publish
     * @throws Failure if a setting is wrong, a source fails, or the site is down
     * @throws InterruptedIOException if the thread is interrupted; a crawl then resumes the next time
     */
    public static BuildResult build(BuildSettings settings, List<Source> sources, Listener listener)
            throws IOException {
        return build(settings, sources, List.of(), listener);
    }

    /** Builds and publishes a sitemap, with further steps. Sources are read in the order given. */
    public static BuildResult build(BuildSettings settings, List<Source> sources, List<Addon> addons, Listener listener)
            throws IOException {
        Instant startedAt = settings.clock().instant();
        List<Source.Opened> opened = new ArrayList<>();
        try {
            for (Source source : sources) {
                opened.add(source.open(settings, listener));
            }
            return new Pipeline(settings, opened, addons, startedAt, listener).run();
        } finally {
            for (Source.Opened source : opened) {
                source.close();
            }
        }
    }

    private <T> Optional<T> first(Function<Source.Opened, Optional<T>> question) {
        return sources.stream()
                .flatMap(source -> question.apply(source).stream())
                .findFirst();
    }

    /** Two sources on one host share the folder that holds both; otherwise the first decides. */
    private static Url commonFolder(Url first, Url second) {
        Url folder = first;
        while (folder.sameOrigin(second) && !second.isUnder(folder)) {
            folder = folder.resolve("..");
        }
        return folder;
    }

    private BuildResult run() throws IOException {
        Path folder = settings.state() != null
                ? settings.state()
                : StateFolders.ofUser().of(placement.site().folder());
        try (SiteState state = settings.has(Option.DRY_RUN) ? SiteState.rehearse(folder) : SiteState.open(folder);
                Previous previous =
                        Previous.load(state, placement.out(), settings.previous(), fetchOfPrevious(), listener);
                Sightings sightings = new Sightings(state.scratch());
                TableOfContents contents = settings.has(Option.HTML)
                        ? new TableOfContents(settings, placement.site().folder(), state.scratch())
                        : null) {
            if (contents != null) {
                addons.add(0, contents);
            }
            SourceContext context = new SourceContext(settings, rules, state, previous.verdicts(), sightings, listener);
            for (Source.Opened source : sources) {
                source.read(context);
            }
            for (Addon addon : addons) {
                addon.afterReading(context);
            }
            for (Addon addon : addons) {
                addon.inspect(sources, PageStore.usedSince(state.database(), startedAt), context);
            }
            return publish(context, previous);
        }
    }

    /** The user's headers are meant for the crawled host, and the sitemap being replaced may be on another. */
    private FetchSettings fetchOfPrevious() {
        Optional<Url> url = Url.tryParse(requireNonNullElse(settings.previous(), ""));
        boolean crawled = url.isPresent() && sources.stream().anyMatch(source -> source.isOwnerOfHeaders(url.get()));
        return crawled ? settings.fetch() : settings.fetch().withoutHeaders();
    }

    private BuildResult publish(SourceContext context, Previous previous) throws IOException {
        SiteState state = context.state();
        Sightings sightings = context.sightings();
        boolean dryRun = settings.has(Option.DRY_RUN);
        Path snapshot = state.scratch().resolve("next.snapshot");
        Tally tally = new Tally(placement.site().folder());
        ShrinkGuard guard = new ShrinkGuard();
        Optional<String> refusal;
        List<PublishedFile> files = List.of();
        try (Publication publication =
                        dryRun ? Publication.rehearse(placement.out()) : Publication.open(placement.out());
                Outputs outputs = new Outputs(settings, placement, publication, listener);
                SnapshotWriter verdicts = new SnapshotWriter(snapshot)) {
            new Judge(settings, sightings, rules, robots.ifSeen(), listener)
                    .decideAll(previous.verdicts(), (now, before) -> {
                        tally.add(now, before);
                        guard.add(now, before);
                        verdicts.add(now);
                        if (now instanceof Verdict.Listed listed) {
                            outputs.add(listed);
                            for (Addon addon : addons) {
                                addon.add(listed);
                            }
                        }
                    });
            verdicts.finish();
            refusal = tally.emptiness(sightings.hollowBecause())
                    .or(() -> settings.has(Option.ALLOW_SHRINK)
                            ? Optional.empty()
                            : guard.objection(
                                    tally.counts(),
                                    previous.isReplaced(),
                                    state.builds().mostListedLately(placement.out(), ShrinkGuard.BUILDS_COMPARED)));
            if (refusal.isEmpty()) {
                sightings.hollowBecause().ifPresent(listener::warn);
                tally.wrongAddress().ifPresent(listener::warn);
                outputs.finish();
                for (Addon addon : addons) {
                    addon.addFiles(publication, placement, context);
                }
                files = commit(publication, state);
            }
        }
        Url sitemapUrl = placement.writing().sitemapUrl();
        Build build = new Build(
                0,
                startedAt,
                placement.site().folder(),
                sitemapUrl,
                placement.out(),
                refusal.isEmpty() && !dryRun,
                settings.has(Option.ALLOW_SHRINK),
                tally.counts(),
                files);
        build = dryRun ? build : state.record(build, snapshot);
        boolean named =
                (build.published() && settings.has(Option.ROBOTS) && RobotsLine.publish(placement, robots, listener))
                        || Optional.ofNullable(robots.ifSeen())
                                .filter(file -> file.sitemaps().contains(sitemapUrl))
                                .isPresent();
        if (!dryRun && !named && robotsNamesNoSitemap()) {
            state.builds().noteRobotsWithoutSitemap(build);
        }
        if (build.published()) {
            for (Addon addon : addons) {
                addon.afterPublishing(build, context);
            }
        }
        return new BuildResult(build, refusal.orElse(null), tally.changes(), tally.examples(), named, state.folder());
    }

    /** A folder that is served at the root shows by itself that the site has no robots.txt. */
    private boolean robotsNamesNoSitemap() {
        RobotsTxt seen = robots.ifSeen();
        return seen != null
                ? seen.content().isPresent() && seen.sitemaps().isEmpty()
                : first(Source.Opened::folder).isPresent()
                        && !settings.has(Option.STAGING)
                        && placement.site().folder().path().equals("/");
    }

    private List<PublishedFile> commit(Publication publication, SiteState state) throws IOException {
        publication
                .notOurs()
                .forEach(
                        name -> listener.warn(
                                placement.out().resolve(name)
                                        + " was not written, as a file that Portolan did not write is there. Move that away to have ours."));
        Path entry = placement.out().resolve(FileNames.ENTRY);
        if (Files.isRegularFile(entry) && !Ownership.isOurs(entry) && !settings.has(Option.DRY_RUN)) {
            listener.note(
                    "The sitemap.xml that was there is not Portolan's; a copy is kept at " + state.keepCopy(entry));
        }
        return publication.commit();
    }
}
