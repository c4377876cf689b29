package dev.portolan.builder.decide;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.history.Dating;
import dev.portolan.builder.history.Frequencies;
import dev.portolan.builder.rank.Priorities;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.settings.PathRule;
import dev.portolan.builder.source.Evidence;
import dev.portolan.builder.source.Sighting;
import dev.portolan.builder.state.Basis;
import dev.portolan.builder.state.History;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.encode.ExtensionFitter;
import dev.portolan.protocol.entry.ChangeFrequency;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.url.Url;
import org.jspecify.annotations.Nullable;

/** Gives a page that is to be listed its date, frequency and priority: what is declared, else what is learned. */
final class Valuation {
    private final BuildSettings settings;
    private final Listener listener;
    private final Dating dating;
    private final boolean withFrequency;
    private final boolean withPriority;
    private final double leastVisitRank;

    Valuation(BuildSettings settings, double leastVisitRank, Listener listener) {
        this.leastVisitRank = leastVisitRank;
        this.settings = settings;
        this.listener = listener;
        this.dating = new Dating(settings.clock());
        this.withFrequency = !settings.has(Option.NO_CHANGEFREQ);
        this.withPriority = !settings.has(Option.NO_PRIORITY);
    }

    Verdict.Listed list(Evidence all, Verdict.@Nullable Listed before) {
        Sighting.Read read = all.read();
        Sighting.Claimed claimed = all.claimed();
        Entry entry = read != null
                ? claimed == null ? read.entry() : read.entry().merge(claimed.entry())
                : claimed == null ? Entry.of(Url.ofNormalForm(all.url())) : claimed.entry();
        for (PathRule rule : settings.pathRules()) {
            entry = rule.fill(entry);
        }

        W3cDate declared = claimed == null ? null : claimed.entry().lastmod();
        Dating.Dated dated = dating.date(declared, read, before);
        if (declared != null && dated.basis() != Basis.DECLARED) {
            listener.warn(requireNonNull(claimed).place() + ": dropped the date " + declared + " of " + entry.loc()
                    + ", which is in the future");
        }
        History history = read == null ? History.NONE : dating.advance(read, before);

        ChangeFrequency frequency = withFrequency ? entry.changefreq() : null;
        Basis frequencyBasis = frequency == null ? Basis.NONE : Basis.DECLARED;
        if (frequency == null && read != null && withFrequency) {
            frequency = Frequencies.learn(
                    history,
                    before != null && before.frequencyBasis() == Basis.HISTORY
                            ? before.entry().changefreq()
                            : null,
                    settings.clock().instant());
            frequencyBasis = frequency == null ? Basis.NONE : Basis.HISTORY;
        }

        Double priority = withPriority ? entry.priority() : null;
        Basis priorityBasis = priority == null ? Basis.NONE : Basis.DECLARED;
        Sighting.Visited visited = all.visited();
        double rank = visited != null ? visited.rank() : read != null ? read.rank() : 0;
        if (priority == null && withPriority && rank > 0) {
            priorityBasis = visited != null ? Basis.VISITS : Basis.LINKS;
            priority = Priorities.settle(
                    visited != null ? rank : Priorities.belowVisited(rank, leastVisitRank),
                    before != null && before.priorityBasis() == priorityBasis
                            ? before.entry().priority()
                            : null);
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
        String title = read != null && !read.title().isEmpty() ? read.title() : claimed == null ? "" : claimed.title();
        return new Verdict.Listed(written, title, dated.basis(), frequencyBasis, priorityBasis, all.place(), history);
    }
}
