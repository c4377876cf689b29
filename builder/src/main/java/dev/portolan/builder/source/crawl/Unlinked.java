package dev.portolan.builder.source.crawl;

import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.state.History;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.address.Parameters;
import dev.portolan.protocol.address.Spellings;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** The addresses that a crawl looks at after its walk, although no link led to them. */
final class Unlinked {
    /** A pager shifts while it is read, so one crawl that misses a page proves nothing. */
    private static final int CRAWLS_UNTIL_UNLINKED = 2;

    private static final Skip UNLINKED = new Skip(SkipReason.UNLINKED, "has had no link to it in two complete crawls");

    private final Crawler crawler;
    private final SourceContext context;
    private final Loader loader;
    private final Nodes nodes;
    private final Troubles troubles;

    Unlinked(Crawler crawler, SourceContext context, Loader loader, Nodes nodes, Troubles troubles) {
        this.crawler = crawler;
        this.context = context;
        this.loader = loader;
        this.nodes = nodes;
        this.troubles = troubles;
    }

    /** Crawls on from the lasting seeds, and then looks once at each page that was listed and is no longer linked. */
    void revisitPrevious() throws IOException {
        forEachPrevious((url, verdict) -> {
            if (verdict.history().seed()) {
                seed(url);
            }
        });
        crawler.drain();
        Map<Node, Integer> orphans = new HashMap<>();
        forEachPrevious((url, verdict) -> {
            History history = verdict.history();
            Node known = nodes.find(url);
            boolean wasRead = verdict instanceof Verdict.Listed
                    && !verdict.place().isNamed()
                    && (history.fingerprint() != null || history.failingSince() != 0);
            if (wasRead
                    && !loader.isFinite()
                    && !troubles.wasCut()
                    && (known == null || Crawler.NOFOLLOW.equals(known.skip))) {
                known = crawler.reach(url, null, 0);
                known.errand = Node.Errand.ORPHAN;
                orphans.put(known, history.unlinkedCrawls() + (troubles.hidesPages() ? 0 : 1));
            }
            if (known != null) {
                known.dated = history.fingerprint() != null;
            }
        });
        crawler.drain();
        orphans.forEach((node, crawls) -> {
            node.history = new History(null, 0, List.of(), node.history.failingSince(), crawls, false);
            if (crawls >= CRAWLS_UNTIL_UNLINKED && (node.skip == null || node.inGrace)) {
                node.skip = UNLINKED;
                node.inGrace = false;
            }
        });
    }

    private void seed(Url listed) {
        Url url = loader.spell(loader.store().addresses().ofLink(Parameters.strip(listed)));
        if (!url.equals(listed) && crawler.isOnSite(listed) && nodes.find(listed) == null) {
            crawler.refuse(nodes.add(listed), new Skip(SkipReason.DUPLICATE, "is another spelling of", url));
        }
        // In a folder all pages are known, and one that is missing is a loss, not a skip.
        if (!loader.isFinite() && crawler.isOnSite(url)) {
            Node node = crawler.reach(url, null, 0);
            node.history = node.history.withSeed(true);
        }
    }

    private void forEachPrevious(BiConsumer<Url, Verdict> consumer) throws IOException {
        Snapshot.Cursor cursor = context.previous().cursor();
        for (Verdict verdict = cursor.next(); verdict != null; verdict = cursor.next()) {
            if (!verdict.history().equals(History.NONE)) {
                consumer.accept(Url.ofNormalForm(verdict.url()), verdict);
            }
        }
    }

    /** Where only {@code /team/index.html} is linked, looks whether {@code /team/} is the same page. */
    void guessFolders() throws IOException {
        for (int id = 0, known = nodes.size(); id < known; id++) {
            Node node = nodes.get(id);
            if (node.isListed()
                    && !node.selfCanonical
                    && Spellings.namesIndexFile(node.url)
                    && nodes.find(Spellings.folderForm(node.url)) == null) {
                Node guess = crawler.reach(Spellings.folderForm(node.url), node.parent, 0);
                guess.errand = Node.Errand.GUESS;
                guess.dated = context.previous()
                        .find(guess.url)
                        .filter(verdict -> verdict.history().fingerprint() != null)
                        .isPresent();
            }
        }
        crawler.drain();
    }
}
