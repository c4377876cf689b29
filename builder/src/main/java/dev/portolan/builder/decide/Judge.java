package dev.portolan.builder.decide;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.fetch.RobotsTxt;
import dev.portolan.builder.history.Dating;
import dev.portolan.builder.history.Frequencies;
import dev.portolan.builder.rank.Priorities;
import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.rules.UrlRules;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Sighting;
import dev.portolan.builder.source.Sightings;
import dev.portolan.builder.state.Basis;
import dev.portolan.builder.state.History;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.entry.ChangeFrequency;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.ExtensionFitter;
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

    private final BuildSettings settings;
    private final UrlRules rules;
    private final @Nullable RobotsTxt robots;
    private final Listener listener;
    private final Dating dating;
    /** The addresses so far that show a site to number its pages; see {@link UrlRules#errorPage}. */
    private final Set<Url> numbered = new HashSet<>();

    /** All that the sources say of one address. */
    private static final class Case {
        private @Nullable Entry claim;
        private Sighting.@Nullable Claimed claimed;
        private Sighting.@Nullable Read read;
        private Sighting.@Nullable Skipped skipped;

        void add(Sighting sighting) {
            if (sighting instanceof Sighting.Claimed next) {
                claim = claim == null ? next.entry() : claim.merge(next.entry());
                claimed = claimed == null || next.title().compareTo(claimed.title()) > 0 ? next : claimed;
            } else if (sighting instanceof Sighting.Read next) {
                read = read == null ? next : read;
            } else if (sighting instanceof Sighting.Skipped next) {
                skipped = skipped == null || skipped.weight() == Sighting.Weight.UNSEEN ? next : skipped;
            }
        }
    }

    /** {@code robots} is the public site's, if a source has seen it; it applies to addresses that are only claimed. */
    public Judge(BuildSettings settings, UrlRules rules, @Nullable RobotsTxt robots, Listener listener) {
        this.settings = settings;
        this.rules = rules;
        this.robots = robots;
        this.listener = listener;
        this.dating = new Dating(settings.clock());
    }

    public void decideAll(Sightings sightings, Snapshot previous, Sink sink) throws IOException {
        Sightings.Cursor seen = sightings.sorted();
        Snapshot.Cursor old = previous.cursor();
        Sighting sighting = seen.next();
        Verdict before = old.next();
        while (sighting != null || before != null) {
            int order =
                    sighting == null ? 1 : before == null ? -1 : sighting.url().compareTo(before.url());
            if (sighting != null && order <= 0) {
                String url = sighting.url();
                Case all = new Case();
                for (; sighting != null && sighting.url().equals(url); sighting = seen.next()) {
                    all.add(sighting);
                }
                Verdict last = order == 0 ? before : null;
                sink.accept(decide(all, last instanceof Verdict.Listed listed ? listed : null), last);
            } else if (before instanceof Verdict.Listed gone) {
                sink.accept(
                        new Verdict.Skipped(
                                gone.url(),
                                againstClaim(gone.entry().loc()).orElse(NOT_SEEN),
                                gone.place(),
                                History.NONE),
                        gone);
            }
            before = order >= 0 ? old.next() : before;
        }
    }

    private Verdict decide(Case all, Verdict.@Nullable Listed before) {
        Sighting.Skipped skipped = all.skipped;
        if (skipped != null && skipped.weight() == Sighting.Weight.FIRM) {
            return verdictOf(skipped);
        }
        if (all.read != null) {
            return list(all, before);
        }
        if (skipped != null && skipped.weight() == Sighting.Weight.IN_GRACE && before != null) {
            History history = skipped.history()
                    .withFingerprint(before.history().fingerprint())
                    .withChanges(
                            before.history().watchedSince(), before.history().changes());
            return new Verdict.Listed(
                    before.entry(),
                    before.title(),
                    before.dateBasis(),
                    before.frequencyBasis(),
                    before.priorityBasis(),
                    skipped.place(),
                    history);
        }
        if (all.claimed == null || (skipped != null && skipped.weight() == Sighting.Weight.IN_GRACE)) {
            return verdictOf(requireNonNull(skipped));
        }
        Optional<Skip> against = againstClaim(all.claimed.entry().loc());
        return against.isPresent()
                ? new Verdict.Skipped(all.claimed.url(), against.get(), all.claimed.place(), History.NONE)
                : list(all, before);
    }

    /** A seed lasts while its page exists, even if it is not listed for now. */
    private static Verdict verdictOf(Sighting.Skipped skipped) {
        boolean gone = skipped.skip().reason() == SkipReason.NOT_FOUND
                || skipped.skip().reason() == SkipReason.SOFT_404;
        return new Verdict.Skipped(
                skipped.url(), skipped.skip(), skipped.place(), gone ? History.NONE : skipped.history());
    }

    private Optional<Skip> againstClaim(Url url) {
        if (url.toString().length() - rules.scope().folder().toString().length() < 21
                && url.path().matches(".*/399(\\.html?|/|/index\\.html)?")) {
            numbered.add(url);
        }
        Optional<Skip> against = rules.againstReading(url);
        against = against.isPresent() ? against : rules.againstListing(url);
        against = against.isPresent() ? against : rules.errorPage(url, numbered::contains);
        return against.isPresent() || robots == null ? against : UrlRules.closedToGooglebot(url, robots);
    }

    private Verdict list(Case all, Verdict.@Nullable Listed before) {
        Sighting.Read read = all.read;
        Entry claim = all.claim;
        Entry entry = read == null
                ? requireNonNull(claim)
                : claim == null ? read.entry() : read.entry().merge(claim);
        W3cDate declared = claim == null ? null : claim.lastmod();
        Dating.Dated dated = dating.date(declared, read, before);
        if (declared != null && dated.basis() != Basis.DECLARED) {
            listener.warn(requireNonNull(all.claimed).place() + ": dropped the date " + declared + " of " + entry.loc()
                    + ", which is in the future");
        }
        History history = read == null ? History.NONE : dating.advance(read, before);

        ChangeFrequency frequency = settings.has(Option.NO_CHANGEFREQ) ? null : entry.changefreq();
        Basis frequencyBasis = frequency == null ? Basis.NONE : Basis.DECLARED;
        if (frequency == null && read != null && !settings.has(Option.NO_CHANGEFREQ)) {
            frequency = Frequencies.learn(
                    history,
                    before != null && before.frequencyBasis() == Basis.HISTORY
                            ? before.entry().changefreq()
                            : null,
                    settings.clock().instant());
            frequencyBasis = frequency == null ? Basis.NONE : Basis.HISTORY;
        }

        Double priority = settings.has(Option.NO_PRIORITY) ? null : entry.priority();
        Basis priorityBasis = priority == null ? Basis.NONE : Basis.DECLARED;
        if (priority == null && read != null && read.rank() > 0) {
            priority = Priorities.settle(
                    read.rank(),
                    before != null && before.priorityBasis() == Basis.LINKS
                            ? before.entry().priority()
                            : null);
            priorityBasis = Basis.LINKS;
        }

        Entry written = ExtensionFitter.fit(
                new Entry(
                        entry.loc(),
                        dated.date(),
                        frequency,
                        priority,
                        entry.images(),
                        entry.videos(),
                        entry.news(),
                        entry.alternates()),
                listener::warn);
        String title =
                read != null && !read.title().isEmpty() ? read.title() : all.claimed == null ? "" : all.claimed.title();
        return new Verdict.Listed(
                written,
                title,
                dated.basis(),
                frequencyBasis,
                priorityBasis,
                read != null ? read.place() : requireNonNull(all.claimed).place(),
                history);
    }
}
