package dev.portolan.builder.decide;

import dev.portolan.builder.fetch.RobotsTxt;
import dev.portolan.builder.input.ReadAhead;
import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.rules.UrlRules;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Evidence;
import dev.portolan.builder.source.Sighting;
import dev.portolan.builder.source.Sightings;
import dev.portolan.builder.state.History;
import dev.portolan.builder.state.Place;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.address.FalsePages;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks the sightings and the previous verdicts side by side, in the order of addresses, and decides on each address. */
public final class Judge {
    /** Takes each address's verdict, with the one that it had before. */
    @FunctionalInterface
    public interface Sink {
        void accept(Verdict now, @Nullable Verdict before) throws IOException;
    }

    private static final Skip NOT_SEEN = new Skip(SkipReason.NEVER_SEEN, "was listed before, but no source has it now");

    private record Decision(Verdict now, @Nullable Verdict before) {
        /** About what an image, a video or an alternate holds. */
        private static final int EXTENSION_CHARS = 200;

        int chars() {
            return (extensions(now) + extensions(before)) * EXTENSION_CHARS;
        }

        private static int extensions(@Nullable Verdict verdict) {
            return verdict instanceof Verdict.Listed listed
                    ? listed.entry().images().size()
                            + listed.entry().videos().size()
                            + listed.entry().alternates().size()
                    : 0;
        }
    }

    private final BuildSettings settings;
    private final UrlRules rules;
    private final @Nullable RobotsTxt robots;
    private final Listener listener;
    private final Sightings sightings;
    private final Valuation valuation;

    /** The addresses so far that show a site to number its pages; see {@link UrlRules#errorPage}. */
    private final Set<Url> numbered = new HashSet<>();

    /** {@code robots} is the public site's, if a source has seen it; it applies to addresses that are only claimed. */
    public Judge(
            BuildSettings settings,
            Sightings sightings,
            UrlRules rules,
            @Nullable RobotsTxt robots,
            Listener listener) {
        this.settings = settings;
        this.rules = rules;
        this.robots = robots;
        this.listener = listener;
        this.sightings = sightings;
        this.valuation = new Valuation(settings, sightings.leastVisitRank(), listener);
    }

    /** Decides on another thread, while the sink is called on this one. */
    public void decideAll(Snapshot previous, Sink sink) throws IOException {
        try (ReadAhead<Decision> decisions =
                new ReadAhead<>(new Walk(sightings.sorted(), previous.cursor())::next, Decision::chars)) {
            for (Decision next = decisions.next(); next != null; next = decisions.next()) {
                sink.accept(next.now, next.before);
            }
        }
    }

    private final class Walk {
        private final Sightings.Cursor seen;
        private final Snapshot.Cursor old;
        private @Nullable Evidence evidence;
        private @Nullable Verdict before;

        Walk(Sightings.Cursor seen, Snapshot.Cursor old) throws IOException {
            this.seen = seen;
            this.old = old;
            evidence = seen.next();
            before = old.next();
        }

        @Nullable
        Decision next() throws IOException {
            while (evidence != null || before != null) {
                Evidence now = evidence;
                int order = now == null ? 1 : before == null ? -1 : now.url().compareTo(before.url());
                Verdict last = order >= 0 ? before : null;
                before = order >= 0 ? old.next() : before;
                if (now != null && order <= 0) {
                    evidence = seen.next();
                    return new Decision(decide(now, last instanceof Verdict.Listed listed ? listed : null), last);
                }
                if (last instanceof Verdict.Listed gone) {
                    Skip why = againstClaim(gone.entry().loc()).orElse(NOT_SEEN);
                    return new Decision(new Verdict.Skipped(gone.url(), why, gone.place(), History.NONE), gone);
                }
            }
            return null;
        }
    }

    private Verdict decide(Evidence all, Verdict.@Nullable Listed before) {
        Sighting.Skipped skipped = all.skipped();
        if (skipped != null && skipped.weight() == Sighting.Weight.FIRM) {
            return verdictOf(skipped, all.place());
        }
        if (all.read() != null) {
            return valuation.list(all, before);
        }
        if (skipped != null && skipped.weight() == Sighting.Weight.IN_GRACE) {
            return before == null ? verdictOf(skipped, all.place()) : keep(before, skipped, all.place());
        }
        Sighting.Visited visited = all.visited();
        boolean wanted = all.claimed() != null || all.isPopular();
        if (skipped != null && !wanted) {
            return verdictOf(skipped, skipped.place());
        }
        Optional<Skip> against = againstClaim(Url.ofNormalForm(all.url()));
        if (against.isPresent() && all.claimed() != null && against.get().reason() != SkipReason.EXCLUDED) {
            listener.warn(all.place() + ": skipped " + all.url() + ", which "
                    + against.get().describe());
        }
        if (against.isEmpty() && all.claimed() == null && visited != null) {
            against = visited.tooFew() != null || settings.has(Option.NO_VERIFY)
                    ? Optional.ofNullable(visited.tooFew())
                    : Optional.of(new Skip(SkipReason.UNREACHABLE, "is visited, but was not confirmed by a fetch"));
        }
        return against.isPresent()
                ? new Verdict.Skipped(all.url(), against.get(), all.place(), History.NONE)
                : valuation.list(all, before);
    }

    private static Verdict keep(Verdict.Listed before, Sighting.Skipped failure, Place place) {
        History history = failure.history()
                .withFingerprint(before.history().fingerprint())
                .withChanges(before.history().watchedSince(), before.history().changes());
        return new Verdict.Listed(
                before.entry(),
                before.title(),
                before.dateBasis(),
                before.frequencyBasis(),
                before.priorityBasis(),
                place,
                history);
    }

    /** A seed lasts while its page exists, even if it is not listed for now. */
    private static Verdict verdictOf(Sighting.Skipped skipped, Place place) {
        boolean gone = skipped.skip().reason() == SkipReason.NOT_FOUND
                || skipped.skip().reason() == SkipReason.SOFT_404;
        return new Verdict.Skipped(skipped.url(), skipped.skip(), place, gone ? History.NONE : skipped.history());
    }

    private Optional<Skip> againstClaim(Url url) {
        if (FalsePages.showsNumbering(url, rules.scope())) {
            numbered.add(url);
        }
        Optional<Skip> against = rules.againstReading(url);
        against = against.isPresent() ? against : rules.againstListing(url);
        against = against.isPresent() ? against : rules.errorPage(url, numbered::contains);
        return against.isPresent() || robots == null ? against : UrlRules.closedToGooglebot(url, robots);
    }
}
