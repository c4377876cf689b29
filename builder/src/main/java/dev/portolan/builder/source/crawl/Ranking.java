package dev.portolan.builder.source.crawl;

import dev.portolan.builder.rank.LinkGraph;
import dev.portolan.builder.rank.Priorities;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Gives each listed page its priority from the links in the main content of all pages. */
final class Ranking {
    /** Far finer than one decimal of priority needs. */
    private static final double TOLERANCE = 1e-3;

    private final Priorities priorities = new Priorities();
    private final double[] ranks;
    private final @Nullable Node home;

    /** The home page is the one at the base URL, or else that at which the crawl started, if it {@code hasStart}. */
    Ranking(Nodes nodes, LinkGraph graph, Url baseUrl, boolean hasStart) throws IOException {
        int[] standsFor = new int[nodes.size()];
        for (Node node : nodes) {
            Node real = nodes.resolve(node);
            boolean counts = real != null && (real.isPage || real.isListed());
            standsFor[node.id] = real != null && counts ? real.id : -1;
            if (real != null) {
                real.linkedFromMain |= node.linkedFromMain;
                real.linkedFromNavigation |= node.linkedFromNavigation;
            }
        }
        ranks = graph.pageRank(standsFor, TOLERANCE);
        Node base = nodes.find(baseUrl);
        Node first = base != null && base.stage == Node.Stage.LOADED ? base : hasStart ? nodes.get(0) : null;
        home = first == null ? null : nodes.resolve(first);
        for (Node node : nodes) {
            if (node.isListed()) {
                priorities.note(roleOf(node), ranks[node.id]);
            }
        }
    }

    double priorityOf(Node node) {
        return priorities.of(roleOf(node), ranks[node.id]);
    }

    private Priorities.Role roleOf(Node node) {
        if (node.equals(home)) {
            return Priorities.Role.HOME;
        }
        if (node.listing) {
            return Priorities.Role.LISTING;
        }
        return node.linkedFromMain
                ? Priorities.Role.CONTENT
                : node.linkedFromNavigation ? Priorities.Role.IN_NAVIGATION : Priorities.Role.ASIDE;
    }
}
