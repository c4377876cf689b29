package dev.portolan.builder.source.crawl;

import dev.portolan.protocol.url.Url;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The net under {@link EndlessChains}, for series whose addresses cannot be continued by counting: a long path of links
 * on which every page is worded like one seen before.
 */
final class RepeatingPages extends Trap {
    /** Honest sites end before this depth but for their chains, so only deeper pages are remembered. */
    private static final int FROM_DEPTH = 8;

    private static final int MAX_STEPS = 500;

    private final EndlessChains chains;
    private final Set<Integer> wordings = new HashSet<>();
    private final Map<Node, Integer> runs = new HashMap<>();

    RepeatingPages(EndlessChains chains) {
        super("is one of an endless series of pages that say the same");
        this.chains = chains;
    }

    @Override
    Predicate<Url> learn(Node page, List<Url> fresh) {
        Node parent = page.parent;
        if (page.depth < FROM_DEPTH
                || parent == null
                || wordings.add(page.wording)
                || chains.hasEnd(page)
                || (page.chain > 0 && page.title != parent.title)) {
            return link -> false;
        }
        int run = runs.getOrDefault(parent, 0) + 1;
        runs.put(page, run);
        if (run >= MAX_STEPS) {
            found(GrowingPaths.section(page.url), page.url);
        }
        return link -> isMember(page) && GrowingPaths.section(link).equals(GrowingPaths.section(page.url));
    }

    @Override
    boolean isMember(Node node) {
        return isFoundAnywhere() && runs.containsKey(node) && isFoundAt(GrowingPaths.section(node.url));
    }
}
