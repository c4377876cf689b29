package dev.portolan.report.site;

import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.page.Link;
import dev.portolan.builder.rank.LinkGraph;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.protocol.address.FileKind;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.report.model.Rows;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a site's pages link to each other: their PageRank, click depth and number of links. */
public final class LinkMap implements Closeable {
    /** The error that is left is under six times this. */
    private static final double TOLERANCE = 1e-10;

    private final Site site;
    private final Spool spool;
    private final LinkGraph graph;
    private final BitSet read = new BitSet();
    private final BitSet ranked = new BitSet();

    /** The listed pages that link to a page of the site which the build did not look at. */
    private final BitSet leadBeyond = new BitSet();

    private final long[] places;
    private final int[] linkCounts;
    private final int[] depths;
    private final ByteWriter record = new ByteWriter();
    private double[] ranks = new double[0];
    private int[] byRank = new int[0];
    private int home = Site.NONE;

    public LinkMap(Site site, Spool spool, Path scratch) throws IOException {
        this.site = site;
        this.spool = spool;
        this.graph = new LinkGraph(scratch);
        this.places = new long[site.size()];
        this.linkCounts = new int[site.size()];
        this.depths = new int[site.size()];
    }

    public void add(Page page) {
        boolean pageFollows = !page.signals().directives().nofollow();
        int[] followed = new int[page.targets().length];
        int count = 0;
        record.clear();
        for (int i = 0; i < followed.length; i++) {
            int target = page.targets()[i];
            Link link = page.facts().links().get(i);
            boolean follows = pageFollows && link.followed();
            if (target != Site.NONE) {
                record.putNumber((target + 1L) * 2 + (follows ? 1 : 0));
                if (follows) {
                    followed[count++] = target;
                }
            } else if (follows
                    && site.isListed(page.id())
                    && FileKind.of(link.url()) == FileKind.UNKNOWN
                    && page.addresses().ofLink(link.url()).isUnder(site.build().baseUrl())) {
                leadBeyond.set(page.id());
            }
        }
        read.set(page.id());
        places[page.id()] = spool.add(record.putNumber(0));
        try {
            graph.add(page.id(), followed, count);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Works out the whole, once all pages are added. */
    public void finish() throws IOException {
        int[] ends = site.ids().map(this::endOf).toArray();
        int[] standsFor =
                Arrays.stream(ends).map(end -> read.get(end) ? end : Site.NONE).toArray();
        site.ids().filter(id -> standsFor[id] == id).forEach(ranked::set);
        ranks = graph.pageRank(standsFor, TOLERANCE);
        byRank = Order.byScore(ranked.stream(), id -> ranks[id]);
        int base = site.find(site.build().baseUrl());
        home = base != Site.NONE && standsFor[base] != Site.NONE
                ? standsFor[base]
                : byRank.length > 0 ? byRank[0] : Site.NONE;
        countLinks(ends);
        measureDepths(ends);
    }

    /** Returns what a link really reaches. A page whose canonical is no page, or leads back to it, stands for itself. */
    private int endOf(int start) {
        int end = start;
        int lastPage = Site.NONE;
        for (int hops = 0; ; hops++) {
            lastPage = read.get(end) && site.reason(end) != SkipReason.REDIRECT ? end : lastPage;
            if (site.target(end) == Site.NONE) {
                return lastPage == Site.NONE || site.isListed(end) ? end : lastPage;
            }
            end = site.target(end);
            if (hops > Fetcher.MAX_REDIRECTS + 2) {
                return start;
            }
        }
    }

    private void countLinks(int[] ends) {
        int[] lastLinkedBy = new int[ends.length];
        Arrays.fill(lastLinkedBy, Site.NONE);
        // A copy's links count too, as a list's later pages often name the first as their canonical.
        for (int page : Order.byScore(read.stream(), id -> ends[id])) {
            int from = ends[page];
            forEachLink(page, false, target -> {
                int end = ends[target];
                if (end != from && lastLinkedBy[end] != from && site.reason(page) != SkipReason.REDIRECT) {
                    lastLinkedBy[end] = from;
                    linkCounts[end]++;
                }
            });
        }
    }

    private void measureDepths(int[] ends) {
        Arrays.fill(depths, -1);
        IntBuffer queue = IntBuffer.allocate(depths.length);
        if (home != Site.NONE) {
            depths[home] = 0;
            queue.put(home);
        }
        for (int next = 0; next < queue.position(); next++) {
            int depth = depths[queue.get(next)] + 1;
            IntConsumer reach = id -> {
                if (depths[id] < 0 && read.get(id)) {
                    depths[id] = depth;
                    queue.put(id);
                }
            };
            forEachLink(queue.get(next), true, target -> {
                reach.accept(ends[target]);
                reach.accept(target);
            });
        }
    }

    private void forEachLink(int page, boolean onlyFollowed, IntConsumer consumer) {
        ByteReader in = spool.read(places[page]);
        for (long link = in.getNumber(); link != 0; link = in.getNumber()) {
            if (!onlyFollowed || link % 2 == 1) {
                consumer.accept((int) (link / 2 - 1));
            }
        }
    }

    /** Returns the pages that have a rank, the highest first. */
    public Rows<Integer> pages() {
        return Rows.of(byRank);
    }

    /** Returns the same pages in the order of their addresses. */
    public IntStream ranked() {
        return ranked.stream();
    }

    public boolean isEmpty() {
        return byRank.length == 0;
    }

    /** Returns the page's PageRank, or null if it is no HTML page that was read, or another stands for it. */
    public @Nullable Double rank(int id) {
        return ranked.get(id) ? ranks[id] : null;
    }

    /** Returns the page's PageRank, and for an address without one about the least that a page has. */
    public double weight(int id) {
        return ranked.get(id) ? ranks[id] : (isEmpty() ? 1.0 : 0.15) / site.size();
    }

    /** Sorts addresses, the most important first. */
    public Rows<Integer> byImportance(IntStream ids) {
        return Rows.of(Order.byScore(ids, this::weight));
    }

    /** Returns the fewest clicks from {@link #home}, or null if no followed links lead there. */
    public @Nullable Integer depth(int id) {
        return depths[id] < 0 ? null : depths[id];
    }

    /** Returns how many other pages link to the address, with those that link to its redirects and copies. */
    public int linkCount(int id) {
        return linkCounts[id];
    }

    /** Returns the page at the base URL, or else the one with the highest rank. */
    public int home() {
        return home;
    }

    /** Returns the listed pages to which no page that was read links. */
    public IntStream orphans() {
        return isEmpty() ? IntStream.empty() : site.listed().filter(id -> id != home && linkCounts[id] == 0);
    }

    /** Tells whether every page's links were seen, without which a missing link proves nothing. */
    public boolean isWhole() {
        return !hasGaps() && site.skippedAs(SkipReason.LIMIT).findAny().isEmpty();
    }

    /** Tells whether links from home were left unfollowed, as when only the pages of a list were fetched. */
    public boolean hasGaps() {
        return leadBeyond.stream().anyMatch(id -> depths[id] >= 0);
    }

    @Override
    public void close() throws IOException {
        graph.close();
    }
}
