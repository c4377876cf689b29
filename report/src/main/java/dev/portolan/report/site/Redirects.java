package dev.portolan.report.site;

import dev.portolan.builder.rules.SkipReason;
import java.util.BitSet;
import java.util.stream.IntStream;

/** The redirects that take more than one step, each from where visitors enter it. */
public final class Redirects {
    private final BitSet endless = new BitSet();
    private final BitSet chains = new BitSet();

    public Redirects(Site site) {
        BitSet midway = new BitSet();
        site.skippedAs(SkipReason.REDIRECT)
                .map(site::target)
                .filter(id -> id != Site.NONE)
                .forEach(midway::set);
        BitSet shown = new BitSet();
        // A loop that nothing redirects into has no entrance, so its first address stands for it.
        IntStream.concat(
                        site.skippedAs(SkipReason.REDIRECT).filter(id -> !midway.get(id)),
                        site.skippedAs(SkipReason.REDIRECT).filter(midway::get))
                .forEachOrdered(id -> {
                    if (!shown.get(id)) {
                        Route route = site.route(id);
                        route.steps().forEach(shown::set);
                        endless.set(id, route.isEndless());
                        chains.set(id, !route.isEndless() && route.redirects() > 1);
                    }
                });
    }

    /** Returns the starts of loops, and of chains that are too long to follow. */
    public IntStream endless() {
        return endless.stream();
    }

    public IntStream chains() {
        return chains.stream();
    }
}
