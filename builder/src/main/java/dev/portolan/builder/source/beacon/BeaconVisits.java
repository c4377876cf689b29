package dev.portolan.builder.source.beacon;

import dev.portolan.builder.output.Addon;
import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.source.Evidence;
import dev.portolan.builder.source.Sighting;
import dev.portolan.builder.source.Sightings;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.source.UrlSet;
import dev.portolan.builder.source.visits.Privacy;
import dev.portolan.builder.source.visits.VisitListing;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.History;
import dev.portolan.builder.state.PageStore;
import dev.portolan.builder.state.Place;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.address.Spellings;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes a beacon's visits a source of one build. It must follow the step that verifies visits. Of the pages that are not
 * yet listed only one batch is fetched, so that made-up addresses cannot make us hammer the site.
 */
public final class BeaconVisits implements Addon {
    private static final Skip HELD =
            new Skip(SkipReason.FEW_VISITORS, "has had enough visitors, and waits for a fetch that confirms it");
    private static final Skip UNNAMED =
            new Skip(SkipReason.NOT_CANONICAL, "has a query, and does not name itself as its canonical");

    private final BeaconStore store;
    private final Url site;
    private final UrlSet known = new UrlSet();
    private final UrlSet due = new UrlSet();
    private final UrlSet faded = new UrlSet();
    private final UrlSet listed = new UrlSet();
    private final List<Url> withQuery = new ArrayList<>();

    private BeaconStore.@Nullable Batch batch;

    public BeaconVisits(BeaconStore store, Url site) {
        this.store = store;
        this.site = site;
    }

    /** Returns the same text for the spellings of a page that a confirming fetch may pass between. */
    static String pageOf(Url url) {
        return Spellings.folderForm(url).toString();
    }

    /** Tells whether this build fetches the page. The batch is taken as late as may be, so that a long crawl holds none up. */
    public boolean isDue(Url url) {
        takeBatch();
        return due.contains(pageOf(url));
    }

    private BeaconStore.Batch takeBatch() {
        if (batch == null) {
            batch = store.takeDue();
            batch.all().forEach(path -> due.add(pageOf(Url.ofNormalForm(site.origin() + path))));
        }
        return batch;
    }

    /** Tells whether the page was neither listed nor due when this build read the visits. */
    boolean isUnheardOf(Url url) {
        return !known.contains(url.toString()) && !isDue(url);
    }

    @Override
    public void afterReading(SourceContext context) throws IOException {
        takeBatch();
        // The store learns what is listed only after a publication, which a kill or an approval may have come between.
        Snapshot.Cursor previous = context.previous().cursor();
        for (Verdict verdict = previous.next(); verdict != null; verdict = previous.next()) {
            if (verdict instanceof Verdict.Listed && CarriedOver.isFromVisits(verdict)) {
                known.add(verdict.url());
            }
        }
        try (BeaconView view = store.view()) {
            view.database()
                    .forEach(
                            "SELECT path FROM beacon_pages WHERE listed",
                            row -> view.urlOf(row.getString(1)).toString(),
                            known::add);
            VisitListing.addTo(context, Privacy.ofCanonicals(context.baseUrl()), view.database(), page -> {
                if (page.tooFew() != null) {
                    if (Skip.FADED.equals(page.tooFew())) {
                        faded.add(page.url());
                    }
                    return page;
                }
                if (isUnheardOf(page.loc())) {
                    return new Sighting.Visited(page.loc(), page.rank(), HELD);
                }
                if (!page.loc().query().isEmpty()) {
                    withQuery.add(page.loc());
                }
                return page;
            });
        }
    }

    /** Anyone can say that a query is canonical, and most pages answer to any query, so the page itself must say it. */
    @Override
    public void inspect(List<Source.Opened> sources, List<PageStore> stores, SourceContext context) throws IOException {
        Instant now = context.settings().clock().instant();
        UrlSet unnamed = new UrlSet();
        for (Url url : withQuery) {
            if (stores.stream()
                    .flatMap(pages -> pages.find(pages.addresses().toCrawled(url), now).stream())
                    .anyMatch(
                            found -> found.page().visit().signals().canonicals().isEmpty())) {
                unnamed.add(pageOf(url));
            }
        }
        List<Sighting> refused = new ArrayList<>();
        Sightings.Cursor cursor = context.sightings().sorted();
        for (Evidence each = withQuery.isEmpty() ? null : cursor.next(); each != null; each = cursor.next()) {
            Sighting.Read read = each.read();
            if (read != null
                    && each.claimed() == null
                    && read.place().source().equals(Place.VISITS)
                    && unnamed.contains(pageOf(read.entry().loc()))) {
                refused.add(
                        new Sighting.Skipped(each.url(), UNNAMED, Sighting.Weight.FIRM, read.place(), History.NONE));
            }
        }
        for (Sighting sighting : refused) {
            context.sightings().add(sighting);
        }
    }

    @Override
    public void add(Verdict.Listed page) {
        listed.add(pageOf(page.entry().loc()));
    }

    /** A page that another source lists counts as listed too, so that a large site's rarely visited pages leave room for new ones. */
    @Override
    public void afterPublishing(Build build, SourceContext context) {
        List<BeaconStore.Change> changes = new ArrayList<>();
        try (BeaconView view = store.view()) {
            view.database()
                    .forEach(
                            "SELECT path, listed FROM beacon_pages WHERE due < ?",
                            row -> Map.entry(view.urlOf(row.getString(1)), row.getBoolean(2)),
                            was -> {
                                Url url = was.getKey();
                                boolean is = listed.contains(pageOf(url));
                                boolean gone = !is && faded.contains(url.toString());
                                if (is != was.getValue() || gone) {
                                    changes.add(new BeaconStore.Change(url.pathAndQuery(), is, gone));
                                }
                            },
                            BeaconStore.ASLEEP);
        }
        store.settle(takeBatch(), changes);
    }
}
