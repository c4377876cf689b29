package dev.portolan.builder.source.crawl;

import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.protocol.address.Spellings;
import dev.portolan.protocol.url.Url;
import org.jspecify.annotations.Nullable;

/** Settles, once all is loaded, which spelling of each page is listed. */
final class Duplicates {
    private Duplicates() {}

    static void settle(Nodes nodes) {
        for (Node node : nodes) {
            relistIfCanonicalLeadsBack(node, nodes);
        }
        for (Node node : nodes) {
            if (node.isListed() && node.isPage) {
                Url folder = Spellings.folderForm(node.url);
                if (Spellings.namesIndexFile(node.url)) {
                    yieldTo(node, nodes.find(folder));
                    yieldTo(node, nodes.find(withoutSlash(folder)));
                } else if (!folder.equals(node.url)) {
                    chooseBetween(node, nodes.find(folder));
                }
            }
        }
    }

    /** {@code /a/} may name {@code /a} as its canonical, which redirects to {@code /a/}. The page is then its own. */
    private static void relistIfCanonicalLeadsBack(Node node, Nodes nodes) {
        Node next = node.isSkippedAs(SkipReason.NOT_CANONICAL) ? nodes.targetOf(node) : null;
        for (int hops = 0;
                next != null && next.isSkippedAs(SkipReason.REDIRECT) && hops < Fetcher.MAX_REDIRECTS;
                hops++) {
            next = nodes.targetOf(next);
            if (node.equals(next)) {
                node.skip = null;
            }
        }
    }

    /** With and without a slash: the one that says it is canonical, else the one that the site links to first. */
    private static void chooseBetween(Node bare, @Nullable Node slashed) {
        if (slashed != null && slashed.isListed()) {
            boolean bareWins = bare.selfCanonical == slashed.selfCanonical ? bare.id < slashed.id : bare.selfCanonical;
            yieldTo(bareWins ? slashed : bare, bareWins ? bare : slashed);
        }
    }

    private static void yieldTo(Node node, @Nullable Node better) {
        if (better != null && node.isListed() && better.isListed() && node.readsLike(better)) {
            node.skip = new Skip(SkipReason.DUPLICATE, "is another spelling of", better.url);
            if (better.errand == Node.Errand.GUESS) {
                better.errand = node.errand;
                better.depth = node.depth;
            }
            if (better.errand == Node.Errand.ORPHAN && node.errand == Node.Errand.FOLLOW) {
                better.history = node.history;
            }
        }
    }

    private static Url withoutSlash(Url folder) {
        String path = folder.path();
        return path.length() == 1
                ? folder
                : Url.ofNormalForm(folder.origin()
                        + path.substring(0, path.length() - 1)
                        + folder.pathAndQuery().substring(path.length()));
    }
}
