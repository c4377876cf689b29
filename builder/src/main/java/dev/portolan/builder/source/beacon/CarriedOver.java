package dev.portolan.builder.source.beacon;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.output.Addon;
import dev.portolan.builder.page.Fingerprint;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.Evidence;
import dev.portolan.builder.source.Sighting;
import dev.portolan.builder.source.Sightings;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.source.UrlSet;
import dev.portolan.builder.state.Basis;
import dev.portolan.builder.state.Identity;
import dev.portolan.builder.state.PageStore;
import dev.portolan.builder.state.Place;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/**
 * Stands in for a site's sources with the verdicts of its last sitemap, which makes a build an update: it takes in new
 * visits, and fetches only the beacon's batch. It is the build's one source, and also the step after {@link BeaconVisits}.
 */
public final class CarriedOver implements Source, Addon {
    private final Predicate<Url> due;

    /** The pages that are {@code due} are not carried over, but judged afresh. */
    public CarriedOver(Predicate<Url> due) {
        this.due = due;
    }

    /** Adds to a build the pages that updates have listed since it read the beacon's visits. */
    public static void addLatecomers(Snapshot updated, BeaconVisits beacon, SourceContext context) throws IOException {
        Snapshot.Cursor cursor = updated.cursor();
        for (Verdict verdict = cursor.next(); verdict != null; verdict = cursor.next()) {
            if (verdict instanceof Verdict.Listed page
                    && isFromVisits(page)
                    && beacon.isUnheardOf(page.entry().loc())) {
                carry(page, context.sightings());
            }
        }
    }

    @Override
    public Opened open(BuildSettings settings, Listener listener) {
        return context -> {
            context.state().builds().beginUpdate();
            context.state()
                    .builds()
                    .lastPublished()
                    .ifPresent(last -> PageStore.carryOver(
                            context.state().database(), last, settings.clock().instant()));
            carry(context, verdict -> !isFromVisits(verdict));
        };
    }

    /** What only visits listed stays while they go on, unless it is due for a fetch. */
    @Override
    public void afterReading(SourceContext context) throws IOException {
        UrlSet visited = new UrlSet();
        UrlSet popular = new UrlSet();
        Sightings.Cursor cursor = context.sightings().sorted();
        for (Evidence each = cursor.next(); each != null; each = cursor.next()) {
            Sighting.Visited page = each.visited();
            if (page != null) {
                visited.add(page.url());
                if (each.isPopular()) {
                    popular.add(BeaconVisits.pageOf(page.loc()));
                }
            }
        }
        carry(
                context,
                verdict -> isFromVisits(verdict)
                        && (verdict instanceof Verdict.Listed listed
                                ? popular.contains(BeaconVisits.pageOf(
                                                listed.entry().loc()))
                                        && !due.test(listed.entry().loc())
                                : visited.contains(verdict.url())));
    }

    @Override
    public void inspect(List<Source.Opened> sources, List<PageStore> stores, SourceContext context) {
        PageStore.endCarryingOver(context.state().database());
    }

    static boolean isFromVisits(Verdict verdict) {
        return verdict.place().source().equals(Place.VISITS);
    }

    private void carry(SourceContext context, Predicate<Verdict> wanted) throws IOException {
        Snapshot.Cursor cursor = context.previous().cursor();
        for (Verdict verdict = cursor.next(); verdict != null; verdict = cursor.next()) {
            if (!wanted.test(verdict)) {
                continue;
            }
            if (verdict instanceof Verdict.Listed listed) {
                carry(listed, context.sightings());
            } else if (verdict instanceof Verdict.Skipped skipped && stands(skipped)) {
                context.sightings()
                        .add(new Sighting.Skipped(
                                skipped.url(),
                                skipped.skip(),
                                Sighting.Weight.FIRM,
                                skipped.place(),
                                skipped.history()));
            }
        }
    }

    private boolean stands(Verdict.Skipped verdict) {
        SkipReason reason = verdict.skip().reason();
        return reason != SkipReason.FEW_VISITORS
                && reason != SkipReason.NEVER_SEEN
                && Url.tryParse(verdict.url()).filter(due).isEmpty();
    }

    /** Values that were learned are left out, so that they are learned again and keep their basis. */
    private static void carry(Verdict.Listed page, Sightings sightings) throws IOException {
        Entry was = page.entry();
        Fingerprint fingerprint = page.history().fingerprint();
        Entry entry = new Entry(
                was.loc(),
                page.dateBasis() == Basis.DECLARED || page.dateBasis() == Basis.PAGE ? was.lastmod() : null,
                page.frequencyBasis() == Basis.DECLARED ? was.changefreq() : null,
                page.priorityBasis() == Basis.DECLARED ? was.priority() : null,
                was.images(),
                was.videos(),
                was.news(),
                was.alternates());
        if (fingerprint == null || page.dateBasis() == Basis.DECLARED) {
            sightings.add(new Sighting.Claimed(entry, page.title(), page.place()));
        }
        if (fingerprint != null) {
            sightings.add(new Sighting.Read(
                    entry,
                    page.title(),
                    Identity.of(fingerprint, Instant.EPOCH),
                    null,
                    Basis.NONE,
                    requireNonNullElse(was.priority(), 0.0),
                    page.place(),
                    page.history()));
        }
    }
}
