package dev.portolan.builder.source.crawl;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.page.PageFacts;
import dev.portolan.builder.page.Visit;
import dev.portolan.builder.rules.Addresses;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Calendars, and pagers that always offer a next page. Length alone proves nothing, as a book or a pager may be long.
 * So when a chain of numbered addresses has gone some way, an address absurdly far along it is asked for: a real list
 * has ended there, and a generator still answers and links on. A generator's pages are followed only while they show
 * something new.
 */
final class EndlessChains extends Trap {
    private static final int PROBE_AFTER_STEPS = 14;
    private static final int MAX_BARREN_STEPS = 14;

    private final Loader loader;
    private final Addresses addresses;
    private final Map<String, Boolean> probedAsFinite = new HashMap<>();
    /** By the pattern of the series itself, and of each kind of page that it makes up, such as a month's days. */
    private final Map<String, Series> endless = new HashMap<>();

    private static final class Series {

        private final String pattern;
        /** If two far pages are worded differently, wording is made up as well and tells nothing. */
        private final boolean wordingCounts;

        private final Set<Integer> wordings = new HashSet<>();

        Series(Url example, boolean wordingCounts) {

            this.pattern = Numbered.pattern(example);
            this.wordingCounts = wordingCounts;
        }
    }

    EndlessChains(Loader loader) {
        super("is one of an endless series, such as a calendar, and shows nothing new");
        this.loader = loader;
        this.addresses = loader.store().addresses();
    }

    @Override
    Predicate<Url> learn(Node page, List<Url> fresh) throws IOException {
        Node parent = page.parent;
        if (parent != null && Numbered.alike(parent.url, page.url)) {
            page.chain = (short) Math.min(Short.MAX_VALUE, parent.chain + 1);
            if (page.chain == PROBE_AFTER_STEPS && !probedAsFinite.containsKey(Numbered.pattern(page.url))) {
                probe(page);
            }
        }
        Series series = seriesOf(page.url);
        if (series == null) {
            return link -> false;
        }
        boolean novel = series.wordings.add(page.wording) && series.wordingCounts;
        boolean fruitful = novel || fresh.stream().anyMatch(link -> seriesOf(link) == null);
        page.barren = (short) (fruitful || parent == null ? 0 : parent.barren + 1);
        return link -> page.barren > 0
                && series.equals(seriesOf(link))
                && (page.barren >= MAX_BARREN_STEPS
                        || !Numbered.pattern(link).equals(series.pattern)
                        || !Numbered.alike(page.url, link));
    }

    /** Tells whether a far address showed that the series of this page has an end. */
    boolean hasEnd(Node page) {
        return page.chain > 0
                && probedAsFinite.getOrDefault(Numbered.pattern(page.url), page.chain < PROBE_AFTER_STEPS);
    }

    /** Notes a link, which saves its target if it comes from outside the target's series. */
    void noteLink(Node from, Node to) {
        if (!endless.isEmpty() && !to.vouched) {
            to.vouched = seriesOf(to.url) != null && seriesOf(from.url) == null;
        }
    }

    private void probe(Node page) throws IOException {
        Node first = page;
        while (first.chain > 0) {
            first = requireNonNull(first.parent);
        }
        String pattern = Numbered.pattern(page.url);
        probedAsFinite.put(pattern, true);
        for (Numbered.Far far : Numbered.beyond(first.url, page.url)) {
            Optional<Visit> visit = load(far.url());
            Optional<PageFacts> facts = visit.map(Visit::facts);
            List<Url> madeUp = facts.stream()
                    .flatMap(found -> found.links().stream())
                    .map(link -> addresses.ofLink(link.url()))
                    .filter(link -> link.sameOrigin(page.url) && far.isEchoedBy(link) && !link.equals(far.url()))
                    .toList();
            List<Url> neighbours = madeUp.stream()
                    .filter(link -> Numbered.alike(link, far.url()))
                    .toList();
            probedAsFinite.merge(
                    pattern,
                    facts.isEmpty()
                            && visit.filter(found -> found.kind().isPassing()).isEmpty(),
                    Boolean::logicalAnd);
            // A page past the end may still link back; only one that links onward goes on for ever.
            boolean backwards = far.isDate() && far.url().compareTo(page.url) < 0;
            Optional<Url> onward = neighbours.stream()
                    .filter(link -> (neighbours.size() > 1 && far.isDate()) || backwards != isLater(link, far.url()))
                    .findFirst();
            if (onward.isPresent()) {
                int wording = facts.orElseThrow().fingerprint().wording();
                Series series = new Series(
                        page.url,
                        load(onward.get())
                                .map(Visit::facts)
                                .filter(next -> next.fingerprint().wording() == wording)
                                .isPresent());
                series.wordings.add(wording);
                endless.put(pattern, series);
                found(pattern, page.url);
                madeUp.forEach(link -> endless.putIfAbsent(Numbered.pattern(link), series));
                return;
            }
        }
    }

    private static boolean isLater(Url link, Url than) {
        int longer = link.toString().length() - than.toString().length();
        return longer > 0 || link.compareTo(than) > 0;
    }

    private Optional<Visit> load(Url url) throws IOException {
        return loader.againstLoading(url).isPresent()
                ? Optional.empty()
                : Optional.of(loader.load(url).page().visit());
    }

    private @Nullable Series seriesOf(Url url) {
        return endless.isEmpty() ? null : endless.get(Numbered.pattern(url));
    }

    @Override
    boolean isMember(Node node) {
        return node.parent != null && seriesOf(node.parent.url) != null && seriesOf(node.url) != null;
    }

    /** A series keeps the pages that others link to, those that lead to other pages, and those worded like no other. */
    @Override
    Predicate<Node> members(Nodes nodes) {
        BitSet members = new BitSet();
        BitSet leadOut = new BitSet();
        Map<Integer, Integer> wordings = new HashMap<>();
        for (Node node : nodes) {
            if (isMember(node)) {
                members.set(node.id, !node.vouched);
                wordings.merge(node.wording, 1, Integer::sum);
            } else if (node.parent != null && seriesOf(node.parent.url) != null && node.isListed()) {
                leadOut.set(node.parent.id);
            }
        }
        members.andNot(leadOut);
        return node -> members.get(node.id)
                && !(requireNonNull(seriesOf(node.url)).wordingCounts && wordings.getOrDefault(node.wording, 0) == 1);
    }
}
