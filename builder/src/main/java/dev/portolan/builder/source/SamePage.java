package dev.portolan.builder.source;

import dev.portolan.builder.rules.SkipReason;
import dev.portolan.protocol.address.Spellings;
import dev.portolan.protocol.url.Url;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Lists a page once where sources spell it differently: {@code /team}, {@code /team/} and {@code /team/index.html}.
 * Spellings that were each read stay apart, as their reader has compared them.
 */
final class SamePage {

    /** What a page says of itself, and so of all its spellings. */
    private static final Set<SkipReason> OF_THE_PAGE =
            EnumSet.of(SkipReason.NOINDEX, SkipReason.NOT_CANONICAL, SkipReason.SOFT_404);

    private SamePage() {}

    /** Settles between addresses that share this stem. */
    static void settle(String stem, List<Evidence> all) {
        // Only a folder with clean URLs proves that /about is about.html.
        boolean clean = all.stream()
                .anyMatch(each -> each.url().equals(stem)
                        && each.read() != null
                        && each.place().source().equals("folder"));
        List<Evidence> spellings = all.stream()
                .filter(each -> clean || !each.url().equals(stem + Spellings.HTML))
                .toList();
        Evidence best = spellings.stream()
                .filter(each -> standing(each, stem) > 0)
                .max(Comparator.<Evidence>comparingInt(each -> standing(each, stem))
                        .thenComparing(Evidence::url, Spellings.PREFERENCE))
                .orElse(null);
        for (Evidence each : spellings) {
            if (best != null
                    && each != best
                    && (each.claimed() != null || each.visited() != null)
                    && (!each.isSettled() || leadsTo(each, best.url()))) {
                each.yieldTo(best);
            }
        }
    }

    /** The spelling that was read is best, and one that is only visited worst; 0 is out of the running. */
    private static int standing(Evidence spelling, String stem) {
        Sighting.Skipped skipped = spelling.skipped();
        if (skipped != null && skipped.weight() == Sighting.Weight.FIRM) {
            Url target = skipped.skip().target();
            boolean leadsToASpelling = target != null
                    && target.toString().startsWith(stem)
                    && Spellings.stemLength(target.toString()) == stem.length();
            return OF_THE_PAGE.contains(skipped.skip().reason()) && !leadsToASpelling ? 4 : 0;
        }
        return spelling.isSettled()
                ? 5
                : spelling.claimed() != null ? 3 : spelling.isPopular() ? 2 : spelling.visited() != null ? 1 : 0;
    }

    private static boolean leadsTo(Evidence spelling, String url) {
        Sighting.Skipped skipped = spelling.skipped();
        return skipped != null && String.valueOf(skipped.skip().target()).equals(url);
    }
}
