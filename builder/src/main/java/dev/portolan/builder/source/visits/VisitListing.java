package dev.portolan.builder.source.visits;

import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.source.Sighting;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.state.Database;
import dev.portolan.builder.state.Place;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Tells a build which pages people visit, and how much. */
public final class VisitListing {
    /** A page goes once its visits have faded to less than this; three of them last 107 days. */
    private static final double FADED = 0.25;

    private static final double LOWEST_PRIORITY = 0.1;

    private final SourceContext context;
    private final Privacy privacy;
    private final int minVisitors;
    private final VisitedPages pages;
    private final UnaryOperator<Sighting.Visited> amend;
    private long today;
    private double most;
    private boolean anyListed;

    private VisitListing(
            SourceContext context, Privacy privacy, Database database, UnaryOperator<Sighting.Visited> amend) {
        this.amend = amend;
        this.context = context;
        this.privacy = privacy;
        this.minVisitors = privacy.rules().minVisitors();
        this.pages = new VisitedPages(database);
    }

    /** Adds the stored visits to the build's sightings. */
    public static void addTo(SourceContext context, Privacy privacy) throws IOException {
        addTo(context, privacy, context.state().database(), UnaryOperator.identity());
    }

    /** Adds the visits that any database holds, each page as {@code amend} returns it. */
    public static void addTo(
            SourceContext context, Privacy privacy, Database database, UnaryOperator<Sighting.Visited> amend)
            throws IOException {
        VisitListing listing = new VisitListing(context, privacy, database, amend);
        Clock clock = context.settings().clock();
        listing.measureOn(listing.pages.newestDay(0, clock));
        if (!listing.anyListed) {
            // A stray visit long after all others must not empty the sitemap.
            listing.measureOn(listing.newestListable());
        }
        context.sightings().doubt(Place.VISITS);
        try {
            listing.forEach(listing::report);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** The rules may have narrowed, or a source that vouched for an address gone, since a page was stored. */
    private void forEach(BiConsumer<Url, VisitedPage> consumer) {
        String origin = privacy.site().origin();
        pages.forEach(page -> {
            Url url = Url.ofNormalForm(origin + page.path);
            if (url.isUnder(context.baseUrl())
                    && privacy.publicForm(url).filter(url::equals).isPresent()) {
                consumer.accept(url, page);
            }
        });
    }

    private boolean mayBeListed(Url url) {
        return context.rules().againstReading(url).isEmpty()
                && context.rules().againstListing(url).isEmpty();
    }

    private void measureOn(long day) {
        today = day;
        most = 0;
        forEach((url, page) -> {
            double weight = page.weightOn(today);
            if ((weight > most || (!anyListed && tooFew(page) == null)) && mayBeListed(url)) {
                most = Math.max(most, weight);
                anyListed |= tooFew(page) == null;
            }
        });
    }

    private long newestListable() {
        AtomicLong newest = new AtomicLong();
        forEach((url, page) -> newest.accumulateAndGet(
                page.visitors >= minVisitors && mayBeListed(url) ? page.lastDay : 0, Math::max));
        return newest.get() == 0 ? today : newest.get();
    }

    private @Nullable Skip tooFew(VisitedPage page) {
        if (page.visitors < minVisitors) {
            return new Skip(
                    SkipReason.FEW_VISITORS,
                    "has had " + page.visitors + " of the " + minVisitors
                            + " distinct visitors that --min-visitors asks for");
        }
        return page.weightOn(today) < FADED ? Skip.FADED : null;
    }

    private void report(Url url, VisitedPage page) {
        double share = most == 0 ? 0 : Math.min(1, Math.log1p(page.weightOn(today)) / Math.log1p(most));
        try {
            context.sightings()
                    .add(amend.apply(
                            new Sighting.Visited(url, LOWEST_PRIORITY + (1 - LOWEST_PRIORITY) * share, tooFew(page))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
