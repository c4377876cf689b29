package dev.portolan.builder.source.crawl;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.page.Link;
import dev.portolan.builder.page.PageFacts;
import dev.portolan.builder.page.Signals;
import dev.portolan.builder.page.Trait;
import dev.portolan.builder.page.Visit;
import dev.portolan.builder.rules.Addresses;
import dev.portolan.builder.rules.PageRules;
import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.rules.UrlRules;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.state.StoredPage;
import dev.portolan.protocol.entry.Alternate;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One walk through a site: which addresses are loaded, in what order, and the verdict on each. */
public final class Crawler implements Closeable {
    /** How long a page that fails for a passing reason keeps its place. */
    public static final Duration GRACE = Duration.ofDays(7);

    static final Skip NOFOLLOW = new Skip(SkipReason.NOFOLLOW, "is linked only with nofollow");
    private static final Skip PAST_MAX_PAGES = new Skip(SkipReason.LIMIT, "was not read, as --max-pages was reached");
    private static final Skip PAST_MAX_DEPTH =
            new Skip(SkipReason.LIMIT, "is more links from the start than --max-depth allows");
    private static final Skip TOO_MANY_REDIRECTS = new Skip(
            SkipReason.REDIRECT,
            "lies past " + Fetcher.MAX_REDIRECTS + " redirects in a row, where search engines give up");

    private final SourceContext context;
    private final UrlRules rules;
    private final Loader loader;
    private final Addresses addresses;
    private final Nodes nodes = new Nodes();
    private final Traps traps;
    private final Frontier frontier;
    private final Findings findings;
    private final Troubles troubles;
    private int pages;
    private long done;

    /** Prepares a walk of the public {@code folder}. */
    public Crawler(SourceContext context, Loader loader, Url folder) throws IOException {
        this.context = context;
        this.rules = context.rules();
        this.loader = loader;
        this.addresses = loader.store().addresses();
        this.troubles = new Troubles(context);
        this.traps = new Traps(loader, folder);
        this.frontier = new Frontier(loader);
        this.findings = new Findings(context, loader, nodes);
    }

    /** Walks from these addresses, then from what the last sitemap listed, and reports all to the build's sightings. */
    public void run(Iterable<Url> starts) throws IOException {
        try {
            for (Url start : starts) {
                reach(start, null, 0);
            }
            drain();
            Unlinked unlinked = new Unlinked(this, context, loader, nodes, troubles);
            unlinked.revisitPrevious();
            if (!loader.isFinite()) {
                unlinked.guessFolders();
            }
        } finally {
            loader.store().saveProgress();
        }
        finish();
    }

    /** Loads and judges just these addresses, and those that they redirect to or name as canonical. */
    public void check(Iterable<Url> urls) throws IOException {
        try {
            for (Url url : urls) {
                reach(url, null, 0).errand = Node.Errand.CHECK;
            }
            drain();
        } finally {
            loader.store().saveProgress();
        }
        finish();
    }

    private void finish() throws IOException {
        troubles.stopIfOutage(pages);
        traps.finish(nodes, context.listener());
        loader.store().finishRun(!troubles.wasCut() && !troubles.hidesPages());
        findings.report();
        troubles.report(nodes);
    }

    void drain() throws IOException {
        int maxPages = context.settings().maxPages();
        Predicate<Node> wanted = node -> pages < maxPages && traps.holding(node) == null;
        for (Frontier.Turn turn = frontier.next(wanted, maxPages - pages);
                turn != null;
                turn = frontier.next(wanted, maxPages - pages)) {
            Node node = turn.node();
            Skip unwanted = pages >= maxPages ? PAST_MAX_PAGES : traps.holding(node);
            if (unwanted == null) {
                visit(node, requireNonNull(turn.loaded()));
            } else {
                refuse(node, unwanted);
            }
            done++;
            context.listener().progress(loader.name(), done, done + frontier.size());
        }
    }

    void refuse(Node node, Skip skip) {
        node.stage = Node.Stage.REFUSED;
        node.skip = skip;
        if (skip.reason() == SkipReason.LIMIT && node.errand != Node.Errand.GUESS) {
            troubles.noteCut(skip);
        }
    }

    /** Queues an address unless it is known or a rule forbids it. */
    Node reach(Url url, @Nullable Node from, int depth) {
        Node node = note(url, from);
        if (node.stage == Node.Stage.NOTED) {
            node.parent = from;
            node.depth = depth;
            node.skip = null;
            Optional<Skip> against = rules.againstReading(url).or(() -> loader.againstLoading(url));
            if (against.isPresent() || depth > context.settings().maxDepth()) {
                refuse(node, against.orElse(PAST_MAX_DEPTH));
            } else {
                frontier.add(node);
            }
        }
        return node;
    }

    private Node note(Url url, @Nullable Node from) {
        Node node = nodes.find(url);
        if (node == null) {
            node = nodes.add(url);
            node.parent = from;
        }
        return node;
    }

    private void visit(Node node, Loader.Loaded loaded) throws IOException {
        node.stage = Node.Stage.LOADED;
        StoredPage page = loaded.page();
        if (page.visit().kind().isPassing() && node.errand != Node.Errand.GUESS) {
            troubles.noteFailure(node, page.visit(), loaded.lastGood() != null);
            page = node.inGrace && loaded.lastGood() != null ? loaded.lastGood() : page;
        }
        Visit visit = page.visit();
        PageFacts facts = visit.facts();
        node.skip = loaded.skip() != null
                ? loaded.skip()
                : PageRules.judge(
                                node.url,
                                visit,
                                addresses::toPublic,
                                rules.listsDocuments(),
                                context.settings().clock())
                        .orElse(null);
        if (facts != null) {
            pages += node.errand == Node.Errand.GUESS ? 0 : 1;
            describe(node, visit, facts);
            troubles.notePage(node, facts);
            if (node.skip == null || node.isSkippedAs(SkipReason.NOT_CANONICAL)) {
                node.skip = traps.catchAll(node).orElse(node.skip);
            }
        }
        findings.add(node, page);
        if (node.errand == Node.Errand.CHECK) {
            followTarget(node);
        } else if (node.errand == Node.Errand.FOLLOW) {
            followTarget(node);
            // A catch-all's relative links lead only to more of itself.
            boolean deadEnd = node.isSkippedAs(SkipReason.SOFT_404)
                    || node.isSkippedAs(SkipReason.DUPLICATE)
                    || (facts != null && facts.is(Trait.OUR_CONTENTS));
            if (facts != null && !deadEnd) {
                followLinks(node, visit.signals(), facts);
            }
        }
    }

    private static void describe(Node node, Visit visit, PageFacts facts) {
        node.isPage = true;
        node.wording = facts.fingerprint().wording();
        node.shape = facts.shape();
        node.title = facts.title().hashCode();
        node.listing = facts.is(Trait.LISTING);
        node.selfCanonical = node.skip == null && !visit.signals().canonicals().isEmpty();
    }

    /** Follows a redirect or a canonical, which is no click and so adds no depth. */
    private void followTarget(Node node) {
        Url target = node.skip == null ? null : node.skip.target();
        if (target == null || !isOnSite(addresses.ofLink(target))) {
            return;
        }
        Node next = note(addresses.ofLink(target), node);
        if (next.stage == Node.Stage.NOTED && node.hops >= Fetcher.MAX_REDIRECTS) {
            next.skip = TOO_MANY_REDIRECTS;
        } else if (next.stage == Node.Stage.NOTED) {
            reach(next.url, node, node.depth).hops = (byte) (node.hops + 1);
            next.errand = node.errand;
        }
        if (node.history.seed()) {
            next.history = next.history.withSeed(true);
        }
    }

    private void followLinks(Node page, Signals signals, PageFacts facts) throws IOException {
        List<Link> links = facts.links();
        if (!signals.alternates().isEmpty()) {
            links = new ArrayList<>(links);
            for (Alternate alternate : signals.alternates()) {
                links.add(new Link(alternate.href(), true, false, false));
            }
        }
        boolean pageFollows = !signals.directives().nofollow();
        List<Url> fresh = new ArrayList<>();
        int[] ranked = new int[links.size()];
        int rankedCount = 0;
        for (Link link : links) {
            Node target = linked(link.url(), page);
            if (target == null || !pageFollows || !link.followed()) {
                continue;
            }
            if (target.stage == Node.Stage.NOTED
                    && rules.againstReading(target.url).isEmpty()) {
                fresh.add(target.url);
            } else if (target.stage == Node.Stage.NOTED) {
                reach(target.url, page, page.depth + 1);
            }
            traps.noteLink(page, target);
            target.linkedFromNavigation |= link.inNavigation();
            if (link.inMain() && target.id != page.id) {
                target.linkedFromMain = true;
                ranked[rankedCount++] = target.id;
            }
        }
        findings.addLinks(page, ranked, rankedCount, facts.badLinks());
        Map<Url, Skip> deeper = traps.learn(page, fresh);
        for (Url url : fresh) {
            Skip trap = deeper.get(url);
            if (trap == null) {
                reach(url, page, page.depth + 1);
            } else {
                note(url, page).skip = trap;
            }
        }
    }

    /** Returns the node that a link leads to, or null for another site. */
    private @Nullable Node linked(Url href, Node from) {
        Url url = addresses.ofLink(href);
        Node node = nodes.find(url);
        if (node == null && isOnSite(url)) {
            node = note(loader.spell(url), from);
            node.skip = node.stage == Node.Stage.NOTED && node.skip == null ? NOFOLLOW : node.skip;
        }
        return node;
    }

    /** Other hosts are no part of the site, and are not reported as left out of it. */
    boolean isOnSite(Url url) {
        return url.sameOrigin(context.baseUrl())
                || url.host().equals(context.baseUrl().host());
    }

    @Override
    public void close() throws IOException {
        frontier.close();
        findings.close();
    }
}
