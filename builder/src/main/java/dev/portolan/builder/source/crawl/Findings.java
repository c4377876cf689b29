package dev.portolan.builder.source.crawl;

import dev.portolan.builder.page.PageFacts;
import dev.portolan.builder.page.Signals;
import dev.portolan.builder.rank.LinkGraph;
import dev.portolan.builder.rules.Addresses;
import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.rules.UrlRules;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Sighting;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.state.Basis;
import dev.portolan.builder.state.Identity;
import dev.portolan.builder.state.Place;
import dev.portolan.builder.state.StoredPage;
import dev.portolan.protocol.entry.Alternate;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.Image;
import dev.portolan.protocol.entry.News;
import dev.portolan.protocol.entry.Video;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.sort.EntryCodec;
import dev.portolan.protocol.sort.RecordCursor;
import dev.portolan.protocol.sort.RecordFile;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Holds on disk what each page of a crawl said, until all are known and the crawl's sightings can be made. */
final class Findings implements Closeable {
    private final SourceContext context;
    private final BuildSettings settings;
    private final Loader loader;
    private final Addresses addresses;
    private final Nodes nodes;
    private final RecordFile pages;
    private final LinkGraph graph;
    private final SiteWide siteWide = new SiteWide();
    private final ByteWriter buffer = new ByteWriter();
    private boolean followedLinks;

    Findings(SourceContext context, Loader loader, Nodes nodes) throws IOException {
        this.context = context;
        this.settings = context.settings();
        this.loader = loader;
        this.addresses = loader.store().addresses();
        this.nodes = nodes;
        this.pages = new RecordFile(context.state().scratch());
        this.graph = new LinkGraph(context.state().scratch());
    }

    /** Keeps what a sitemap entry needs of a page that may yet be listed. */
    void add(Node node, StoredPage page) throws IOException {
        Identity identity = page.identity();
        if (identity == null || (node.skip != null && !node.isSkippedAs(SkipReason.NOT_CANONICAL))) {
            return;
        }
        PageFacts facts = page.visit().facts();
        Signals signals = page.visit().signals();
        Entry entry =
                Entry.of(node.url).withAlternates(alternates(node.url, signals, facts == null ? "" : facts.language()));
        if (facts != null) {
            boolean images =
                    settings.has(Option.IMAGES) && !signals.directives().noImageIndex();
            entry = entry.withLastmod(facts.modified())
                    .withImages(
                            images
                                    ? facts.images().stream()
                                            .map(image -> new Image(addresses.toPublic(image.loc())))
                                            .toList()
                                    : List.of())
                    .withVideos(
                            settings.has(Option.VIDEOS)
                                    ? facts.videos().stream()
                                            .map(this::published)
                                            .toList()
                                    : List.of())
                    .withNews(settings.has(Option.NEWS) ? published(facts.news()) : null);
        }
        if (node.errand != Node.Errand.GUESS) {
            siteWide.add(entry, identity, page.version().modifiedAt());
        }
        identity.writeTo(EntryCodec.write(buffer.clear().putNumber(node.id), entry));
        pages.add(
                "",
                buffer.putString(facts == null ? "" : facts.title())
                        .putNumber(page.version().modifiedAt()));
    }

    /** Each version must list itself too; a page that names only the others is added under its own language. */
    private List<Alternate> alternates(Url url, Signals signals, String language) {
        if (signals.alternates().isEmpty()) {
            return List.of();
        }
        List<Alternate> all = new ArrayList<>();
        signals.alternates().forEach(link -> all.add(new Alternate(link.hreflang(), addresses.ofLink(link.href()))));
        if (Alternate.isValidHreflang(language)
                && all.stream()
                        .noneMatch(link ->
                                link.href().equals(url) || link.hreflang().equalsIgnoreCase(language))) {
            all.add(new Alternate(language, url));
        }
        return all;
    }

    private Video published(Video video) {
        UnaryOperator<@Nullable Url> map = url -> url == null ? null : addresses.toPublic(url);
        return Video.builder(addresses.toPublic(video.thumbnail()), video.title(), video.description())
                .content(map.apply(video.content()))
                .player(map.apply(video.player()))
                .duration(video.duration())
                .published(video.published())
                .expires(video.expires())
                .build();
    }

    /** A page that names no publication is named for its host, which must be the public one. */
    private @Nullable News published(@Nullable News news) {
        return news == null || !news.publication().equals(addresses.crawled().host())
                ? news
                : new News(addresses.published().host(), news.language(), news.published(), news.title());
    }

    /** Keeps a page's main links for ranking, and reports those that are no address. */
    void addLinks(Node page, int[] targets, int count, List<String> badLinks) throws IOException {
        followedLinks = true;
        graph.add(page.id, targets, count);
        for (String problem : badLinks) {
            context.sightings().add(Sighting.Skipped.invalid(problem, new Place(loader.name(), 0, page.url)));
        }
    }

    /** Applies the rules that need the whole site, and reports every address. */
    void report() throws IOException {
        UrlRules rules = context.rules();
        for (Node node : nodes) {
            if (node.stage == Node.Stage.LOADED
                    && (node.skip == null || (node.inGrace && node.skip.reason().isPassing()))) {
                Optional<Skip> against = rules.againstListing(node.url)
                        .or(() -> loader.againstListing(node.url))
                        .or(() -> rules.errorPage(node.url, url -> nodes.find(url) != null));
                node.skip = against.orElse(node.skip);
            }
        }
        Duplicates.settle(nodes);
        siteWide.settle();
        Ranking ranking = settings.has(Option.NO_PRIORITY) || !followedLinks
                ? null
                : new Ranking(nodes, graph, context.baseUrl(), !loader.isFinite());
        for (RecordCursor cursor = pages.read(); cursor.next(); ) {
            ByteReader in = cursor.value();
            Node node = nodes.get(in.getCount());
            if (node.isListed() && node.errand != Node.Errand.GUESS) {
                reportPage(node, in, ranking == null ? 0 : ranking.priorityOf(node));
            }
        }
        for (Node node : nodes) {
            if (node.skip != null && node.errand != Node.Errand.GUESS) {
                context.sightings()
                        .add(new Sighting.Skipped(
                                node.url.toString(),
                                node.skip,
                                weightOf(node, node.skip),
                                placeOf(node),
                                node.history));
            }
        }
    }

    private void reportPage(Node node, ByteReader in, double rank) throws IOException {
        Entry entry = EntryCodec.read(in, node.url);
        Identity identity = siteWide.lessTemplateEdits(Identity.readFrom(in));
        String title = in.getString();
        Optional<Loader.FirstDate> first = node.dated
                ? Optional.empty()
                : loader.firstDate(node.url, siteWide.believable(in.getNumber(), followedLinks));
        if (node.dated && entry.lastmod() != null && siteWide.isBuildTime(entry.lastmod())) {
            entry = entry.withLastmod((W3cDate) null);
        }
        if (entry.hasExtensions()) {
            entry = entry.withImages(entry.images().stream()
                            .filter(image -> !siteWide.isDecoration(image))
                            .toList())
                    .withAlternates(entry.alternates().stream()
                            .flatMap(link -> listedForm(link).stream())
                            .distinct()
                            .sorted(Comparator.comparing(Alternate::hreflang))
                            .toList());
        }
        context.sightings()
                .add(new Sighting.Read(
                        entry,
                        title,
                        identity,
                        first.map(Loader.FirstDate::date).orElse(null),
                        first.map(Loader.FirstDate::basis).orElse(Basis.NONE),
                        rank,
                        placeOf(node),
                        node.history));
    }

    /** An alternate within the site counts only if that page is listed, under whatever spelling. */
    private Optional<Alternate> listedForm(Alternate link) {
        if (!link.href().sameOrigin(context.baseUrl())) {
            return Optional.of(link);
        }
        Node node = nodes.find(link.href());
        node = node != null ? node : nodes.find(loader.spell(link.href()));
        if (node != null && node.isSkippedAs(SkipReason.DUPLICATE)) {
            node = nodes.targetOf(node);
        }
        boolean listed = node != null
                && (node.isListed()
                        || (node.inGrace
                                && node.skip != null
                                && node.skip.reason().isPassing()));
        return node != null && listed ? Optional.of(new Alternate(link.hreflang(), node.url)) : Optional.empty();
    }

    private Sighting.Weight weightOf(Node node, Skip skip) {
        return switch (skip.reason()) {
            case UNREACHABLE, DENIED, CHALLENGE -> node.inGrace ? Sighting.Weight.IN_GRACE : Sighting.Weight.FIRM;
            case NOFOLLOW, LIMIT, UNLINKED, TRAP, OUT_OF_SCOPE, ACTION -> Sighting.Weight.UNSEEN;
            // A folder may hold only the static part of a site.
            case NOT_FOUND -> loader.isFinite() ? Sighting.Weight.UNSEEN : Sighting.Weight.FIRM;
            default -> Sighting.Weight.FIRM;
        };
    }

    private Place placeOf(Node node) {
        if (node.parent == null || (loader.isFinite() && node.isPage)) {
            return Place.of(node.history.seed() && node.id > 0 ? Place.OTHER_SITEMAP + " (as a seed)" : loader.name());
        }
        return new Place(loader.name(), 0, node.parent.url);
    }

    @Override
    public void close() throws IOException {
        try (graph) {
            pages.close();
        }
    }
}
