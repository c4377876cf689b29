package dev.portolan.builder.source.web;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.fetch.Ask;
import dev.portolan.builder.fetch.FetchOutcome;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.fetch.RobotsTxt;
import dev.portolan.builder.output.Addon;
import dev.portolan.builder.rules.Addresses;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Evidence;
import dev.portolan.builder.source.Sighting;
import dev.portolan.builder.source.Sightings;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.source.UrlSet;
import dev.portolan.builder.source.crawl.Crawler;
import dev.portolan.builder.source.crawl.Loader;
import dev.portolan.builder.state.PageStore;
import dev.portolan.builder.state.Place;
import dev.portolan.protocol.address.Spellings;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the pages that sources only named, and judges them as a crawl would. What a crawl or a folder of the same build
 * has settled is not fetched again. If the build crawls, the pages are asked of the crawled host.
 */
public final class Verification {
    /** The step of every build that verifies what the settings and the sources ask for, which may be nothing. */
    public static final Addon STEP = new Addon() {
        @Override
        public void inspect(List<Source.Opened> sources, List<PageStore> stores, SourceContext context)
                throws IOException {
            run(sources, context);
        }
    };

    private final SourceContext context;
    private final Source.@Nullable Opened crawl;
    private final Addresses addresses;
    private final UrlSet settled = new UrlSet();
    private final List<Url> claimed = new ArrayList<>();
    private final List<Url> visited = new ArrayList<>();

    /** A CMS may know a page only by an inner address, so its claims pass on to where that leads. */
    private final List<Sighting.Claimed> passingOn = new ArrayList<>();

    private Verification(List<Source.Opened> sources, SourceContext context) {
        this.context = context;
        this.crawl = sources.stream()
                .filter(source -> source.access().isPresent())
                .findFirst()
                .orElse(null);
        this.addresses = Addresses.of(
                crawl == null ? context.baseUrl() : crawl.site().orElseThrow(), context.baseUrl(), List.of());
    }

    private static void run(List<Source.Opened> sources, SourceContext context) throws IOException {
        BuildSettings settings = context.settings();
        if (settings.has(Option.NO_VERIFY)
                || (!settings.has(Option.VERIFY)
                        && context.sightings().doubted().isEmpty())) {
            return;
        }
        Verification verification = new Verification(sources, context);
        verification.gather();
        verification.verifyClaims();
        verification.confirmVisits();
    }

    private void gather() throws IOException {
        Set<String> doubted = context.sightings().doubted();
        Sightings.Cursor cursor = context.sightings().sorted();
        for (Evidence each = cursor.next(); each != null; each = cursor.next()) {
            Url url = Url.ofNormalForm(each.url());
            Sighting.Claimed claim = each.claimed();
            if (each.isSettled()) {
                settled.add(each.url());
            } else if (claim == null) {
                if (each.isPopular() && mayBeListed(url)) {
                    visited.add(url);
                }
            } else if (doubted.contains(claim.place().source()) && mayBeListed(url)) {
                claimed.add(url);
                passingOn.add(claim);
            } else if (context.settings().has(Option.VERIFY) && mayBeListed(url)) {
                claimed.add(url);
            }
        }
    }

    private boolean mayBeListed(Url url) {
        return context.rules().againstReading(url).isEmpty()
                && context.rules().againstListing(url).isEmpty();
    }

    private void verifyClaims() throws IOException {
        if (claimed.isEmpty()) {
            return;
        }
        Map<String, Url> targets;
        Predicate<Url> unsettled = url -> !settled.contains(url.toString());
        if (crawl != null) {
            targets = check(
                    Place.VERIFICATION,
                    claimed,
                    unsettled,
                    crawl.access().orElseThrow().fetcher());
        } else {
            try (Fetcher fetcher = new Fetcher(context.settings().fetch(), context.baseUrl())) {
                targets = check(Place.VERIFICATION, claimed, unsettled, fetcher);
            }
        }
        for (Sighting.Claimed claim : passingOn) {
            Url end = claim.entry().loc();
            for (int hops = 0; hops < Fetcher.MAX_REDIRECTS && targets.containsKey(end.toString()); hops++) {
                end = requireNonNull(targets.get(end.toString()));
            }
            if (!end.equals(claim.entry().loc()) && end.isUnder(context.baseUrl())) {
                context.sightings().add(new Sighting.Claimed(claim.entry().withLoc(end), claim.title(), claim.place()));
            }
        }
    }

    /** Only a stranger's request shows that a page is public. Where it leads has had no visits, and is not followed. */
    private void confirmVisits() throws IOException {
        if (visited.isEmpty()) {
            return;
        }
        UrlSet spellings = new UrlSet();
        visited.forEach(url -> spellings.add(Spellings.folderForm(url).toString()));
        try (Fetcher anonymous = new Fetcher(context.settings().fetch().withoutHeaders(), null)) {
            check(
                    Place.VISITS,
                    visited,
                    url -> spellings.contains(Spellings.folderForm(url).toString())
                            && !settled.contains(url.toString()),
                    anonymous);
        }
    }

    /** Adds what the addresses turn out to be to the build's sightings, and returns where those that are not listed lead. */
    private Map<String, Url> check(String name, List<Url> urls, Predicate<Url> wanted, Fetcher fetcher)
            throws IOException {
        Map<String, Url> targets = new HashMap<>();
        try (Sightings found = new Sightings(context.state().scratch())) {
            SourceContext own = new SourceContext(
                    context.settings(),
                    context.rules(),
                    context.state(),
                    context.previous(),
                    found,
                    context.listener());
            RobotsTxt publicRobots = crawl != null && context.settings().has(Option.STAGING)
                    ? crawl.publicRobots().orElse(null)
                    : null;
            Loader loader = new NarrowLoader(
                    new WebLoader(name, own, fetcher, landing(fetcher), addresses, publicRobots), wanted);
            try (Crawler crawler = new Crawler(own, loader, context.baseUrl())) {
                crawler.check(urls);
            }
            Sightings.Cursor cursor = found.sorted();
            for (Evidence each = cursor.next(); each != null; each = cursor.next()) {
                Sighting.Skipped skipped = each.skipped();
                if (each.read() != null) {
                    context.sightings().add(each.read());
                } else if (skipped != null && wanted.test(Url.ofNormalForm(each.url()))) {
                    // What could not be looked at has not passed.
                    Sighting.Weight weight =
                            skipped.weight() == Sighting.Weight.UNSEEN ? Sighting.Weight.FIRM : skipped.weight();
                    context.sightings()
                            .add(new Sighting.Skipped(
                                    each.url(), skipped.skip(), weight, skipped.place(), skipped.history()));
                    Optional.ofNullable(skipped.skip().target())
                            .ifPresent(target -> targets.put(skipped.url(), target));
                }
            }
        }
        return targets;
    }

    /** Unlike a crawl, this adopts no other host: an address that redirects there is not the page's. */
    private Landing landing(Fetcher fetcher) throws IOException {
        Url folder = addresses.toCrawled(context.baseUrl());
        RobotsTxt robots = crawl != null ? crawl.access().orElseThrow().robots() : RobotsTxt.fetch(fetcher, folder);
        fetcher.keepApart(folder, robots.crawlDelay());
        // The start page shows whether a staging site's X-Robots-Tag is a blanket.
        Map<Url, FetchOutcome> answers =
                context.settings().has(Option.STAGING) ? Map.of(folder, fetcher.fetch(folder, Ask.PAGE)) : Map.of();
        return new Landing(folder, folder, List.of(), robots, answers, folder);
    }
}
