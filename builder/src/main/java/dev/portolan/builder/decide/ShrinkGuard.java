package dev.portolan.builder.decide;

import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.state.Counts;
import dev.portolan.builder.state.Place;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.publish.Shrinkage;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stops a build that would lose too many of the sitemap's URLs, as one does when a source is half broken. */
public final class ShrinkGuard {
    /** Small losses add up, so a build is also measured against the largest of this many before it. */
    public static final int BUILDS_COMPARED = 7;

    private static final int MAX_EXAMPLES = 10;

    private final Map<SkipReason, Long> lost = new EnumMap<>(SkipReason.class);
    private final List<Verdict.Skipped> lostExamples = new ArrayList<>();

    private long atStake;

    public void add(Verdict now, @Nullable Verdict before) {
        if (!(now instanceof Verdict.Skipped skipped)) {
            atStake += before instanceof Verdict.Listed ? 1 : 0;
            return;
        }

        if (before instanceof Verdict.Listed was && isLoss(skipped.skip(), was)) {
            atStake++;
            lost.merge(skipped.skip().reason(), 1L, Long::sum);
            if (lostExamples.size() < MAX_EXAMPLES) {
                lostExamples.add(skipped);
            }
        }
    }

    /** It is no loss when visits end, or when another tool listed a page that proves unfit. */
    private static boolean isLoss(Skip skip, Verdict.Listed was) {
        boolean weeded = was.place().source().equals(Place.OTHER_SITEMAP)
                && skip.reason() != SkipReason.NEVER_SEEN
                && skip.reason() != SkipReason.LIMIT
                && !skip.detail().equals(Skip.NOT_IN_FOLDER);
        return !weeded && skip.reason() != SkipReason.FEW_VISITORS;
    }

    /**
     * Says that too much would be lost, if so.
     *
     * @param replacing whether the previous verdicts are those of the sitemap being replaced
     * @param largest the most URLs that it has lately had, less those that have faded since
     */
    public Optional<String> objection(Counts counts, boolean replacing, long largest) {
        long gone = lost.values().stream().mapToLong(Long::longValue).sum();

        String measure;
        if (replacing && Shrinkage.isTooMuch(gone, atStake)) {
            measure = "lose " + gone + " of the " + atStake + " URLs that it lists now";
        } else if (Shrinkage.isTooMuch(largest - counts.listed() - counts.faded(), largest)) {
            measure = "shrink to " + counts.listed() + " URLs, from " + largest + " within the last " + BUILDS_COMPARED
                    + " builds";
        } else {
            return Optional.empty();
        }
        StringBuilder message = new StringBuilder(
                "the sitemap would " + measure + ", which is over " + Shrinkage.MAX_LOSS_PERCENT + "%.");
        lost.forEach((reason, count) ->
                message.append("\n  ").append(count).append(" ").append(reason.code()));
        lostExamples.forEach(verdict -> message.append("\n    ")
                .append(verdict.url())
                .append(" ")
                .append(verdict.skip().describe()));
        return Optional.of(message + "\nIf that is intended, build again with --allow-shrink.");
    }
}
