package dev.portolan.builder.source.crawl;

import dev.portolan.builder.page.PageFacts;
import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.settings.Listener;
import dev.portolan.protocol.address.Spellings;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All that keeps a crawl of a site that makes up pages from going on for ever. */
final class Traps {
    /** No site has this page. It is the same every time, so that it adds one line to a server's list of misses. */
    private static final String NO_SUCH_PAGE = "portolan-404-check-7c1e94d2";

    private static final Skip CATCH_ALL = new Skip(
            SkipReason.SOFT_404, "is what the site answers, with status 200, for an address that does not exist");

    private final EndlessChains chains;
    private final List<Trap> kinds;
    private final @Nullable Integer catchAllShape;
    private final Set<Url> homes;

    /** Asks the site for a page that cannot exist, to learn what its catch-all looks like if it has one. */
    Traps(Loader loader, Url folder) throws IOException {
        chains = new EndlessChains(loader);
        kinds = loader.isFinite()
                ? List.of()
                : List.of(chains, new RepeatingPages(chains), new GrowingPaths(), new MultiplyingFilters());
        homes = Set.copyOf(List.of(folder, folder.root()));
        Url missing = folder.resolve(NO_SUCH_PAGE);
        PageFacts facts = loader.isFinite() || loader.againstLoading(missing).isPresent()
                ? null
                : loader.load(missing).page().visit().facts();
        catchAllShape = facts == null ? null : facts.shape();
    }

    /** Says that a page is the catch-all. That is often the home page, which itself is real. */
    Optional<Skip> catchAll(Node page) {
        boolean same = catchAllShape != null && page.shape == catchAllShape;
        return same
                        && !(page.depth == 0 && !page.history.seed() && page.errand == Node.Errand.FOLLOW)
                        && !homes.contains(Spellings.folderForm(page.url))
                ? Optional.of(CATCH_ALL)
                : Optional.empty();
    }

    /** Says that an address lies in a trap already found. */
    @Nullable
    Skip holding(Node node) {
        for (Trap trap : kinds) {
            if (trap.holds(node)) {
                return trap.skip();
            }
        }
        return null;
    }

    /** Learns from a page, and returns those of its new links that lead deeper into a trap. */
    Map<Url, Skip> learn(Node page, List<Url> fresh) throws IOException {
        Map<Url, Skip> deeper = new HashMap<>(0);
        for (Trap trap : kinds) {
            Predicate<Url> leadsDeeper = trap.learn(page, fresh);
            for (Url link : fresh) {
                if (leadsDeeper.test(link)) {
                    deeper.put(link, trap.skip());
                }
            }
        }
        return deeper;
    }

    void noteLink(Node from, Node to) {
        chains.noteLink(from, to);
    }

    /** Unlists the pages that were loaded before their trap was recognised, and reports each trap. */
    void finish(Nodes nodes, Listener listener) {
        for (Trap trap : kinds) {
            if (!trap.examples().isEmpty()) {
                Predicate<Node> isMember = trap.members(nodes);
                for (Node node : nodes) {
                    if (node.isListed() && isMember.test(node)) {
                        node.skip = trap.skip();
                    }
                }
                trap.examples()
                        .forEach(url -> listener.warn("stopped in a trap: " + url + " "
                                + trap.skip().detail()
                                + ". Close such addresses in robots.txt, as search engines get caught there too."));
            }
        }
    }
}
