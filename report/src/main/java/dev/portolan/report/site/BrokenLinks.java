package dev.portolan.report.site;

import dev.portolan.builder.page.PageDetails;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.links.LinkFault;
import dev.portolan.report.model.BrokenLink;
import dev.portolan.report.model.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which pages link to what does not work. Each link lies in the spool, chained to the one before it to that address. */
public final class BrokenLinks {
    private final Site site;
    private final Spool spool;
    private final LinkMap links;
    private final BitSet broken = new BitSet();

    /** What a link check found. These are numbered after the site's own addresses. */
    private final List<LinkFault> faults;

    private final Map<String, Integer> faultNumbers = new HashMap<>();
    private final int[] counts;
    private final long[] lastPlaces;
    private final ByteWriter record = new ByteWriter();

    private record Link(long before, int page, String text) {}

    public BrokenLinks(Site site, LinkMap links, List<LinkFault> faults, Spool spool) {
        this.site = site;
        this.links = links;
        this.spool = spool;
        this.faults = faults;
        site.ids()
                .filter(id -> !site.isListed(id) && !site.isOwnOutput(id) && leadsNowhere(site.route(id)))
                .forEach(broken::set);
        for (int i = 0; i < faults.size(); i++) {
            if (faults.get(i).broken()) {
                faultNumbers.put(faults.get(i).address(), site.size() + i);
            }
        }
        counts = new int[site.size() + faults.size()];
        lastPlaces = new long[counts.length];
    }

    private boolean leadsNowhere(Route route) {
        SkipReason end = site.reason(route.end());
        return route.isEndless() || end == SkipReason.NOT_FOUND || end == SkipReason.UNREACHABLE;
    }

    /** Notes the page's broken links, and returns their addresses. */
    public List<String> add(Page page) {
        List<String> found = new ArrayList<>(0);
        Map<Integer, String> texts = new LinkedHashMap<>();
        for (PageDetails.Anchor anchor : page.details().anchors()) {
            int target = page.targets()[anchor.link()];
            if (target != Site.NONE && broken.get(target)) {
                offer(target, anchor.text(), texts);
            } else if (!faultNumbers.isEmpty()) {
                String url = page.addresses()
                        .ofLink(page.facts().links().get(anchor.link()).url())
                        .toString();
                offer(
                        faultNumbers.getOrDefault(url, faultNumbers.get(url + "#" + anchor.fragment())),
                        anchor.text(),
                        texts);
            }
        }
        for (PageDetails.Resource file : faultNumbers.isEmpty()
                ? List.<PageDetails.Resource>of()
                : page.details().resources()) {
            Url url = page.addresses().ofLink(file.url());
            int known = site.find(url);
            offer(
                    known != Site.NONE && broken.get(known) ? Integer.valueOf(known) : faultNumbers.get(url.toString()),
                    "(" + kindOf(file) + ")",
                    texts);
        }
        texts.forEach((target, text) -> {
            counts[target]++;
            lastPlaces[target] = spool.add(record.clear()
                    .putNumber(lastPlaces[target])
                    .putNumber(page.id())
                    .putString(text));
            found.add(
                    target < site.size()
                            ? site.url(target).toString()
                            : faults.get(target - site.size()).address());
        });
        return found;
    }

    /** Says in a word what a page loads. */
    public static String kindOf(PageDetails.Resource file) {
        return switch (file.tag()) {
            case "img" -> "image";
            case "link" -> "stylesheet";
            default -> file.tag();
        };
    }

    /** Of a page's links to one address, the first that has a text stands for all. */
    private static void offer(@Nullable Integer target, String text, Map<Integer, String> texts) {
        if (target != null) {
            texts.merge(target, text, (first, next) -> first.isEmpty() ? next : first);
        }
    }

    /** Returns what is broken, the most linked first. */
    public Rows<BrokenLink> mostLinkedFirst() {
        return Rows.of(Order.byScore(linked(), target -> counts[target])).map(this::describe);
    }

    /** Returns each link with its page. Rare links come first, as one that every page has would bury them. */
    public Rows<Map.Entry<BrokenLink, BrokenLink.Origin>> each() {
        int[] order = Order.byScore(linked(), target -> 1.0 / counts[target]);
        return new Rows<>(linked().mapToLong(target -> counts[target]).sum(), first -> {
            int start = 0;
            long passed = 0;
            while (passed + counts[order[start]] <= first) {
                passed += counts[order[start++]];
            }
            return Arrays.stream(order, start, order.length)
                    .mapToObj(this::describe)
                    .flatMap(link -> link.linkedFrom().all().map(origin -> Map.entry(link, origin)))
                    .skip(first - passed);
        });
    }

    private IntStream linked() {
        return IntStream.range(0, counts.length).filter(target -> counts[target] > 0);
    }

    private BrokenLink describe(int target) {
        Rows<BrokenLink.Origin> origins =
                new Rows<>(counts[target], first -> originsOf(target).from(first));
        if (target >= site.size()) {
            LinkFault fault = faults.get(target - site.size());
            return new BrokenLink(fault.asCell(), fault.status(), fault.problem(), origins);
        }
        Route route = site.route(target);
        return new BrokenLink(
                site.url(target),
                site.status(route.isEndless() ? target : route.end()),
                route.redirects() == 0 ? site.describe(target) : "redirects: " + route.describe(site),
                origins);
    }

    private Rows<BrokenLink.Origin> originsOf(int target) {
        long[] places = new long[counts[target]];
        int[] pages = new int[places.length];
        long place = lastPlaces[target];
        for (int i = places.length - 1; i >= 0; i--) {
            Link link = read(place);
            places[i] = place;
            pages[i] = link.page;
            place = link.before;
        }
        return Rows.of(Order.byScore(IntStream.range(0, pages.length), i -> links.weight(pages[i])))
                .map(i -> new BrokenLink.Origin(site.url(pages[i]), read(places[i]).text));
    }

    private Link read(long place) {
        ByteReader in = spool.read(place);
        return new Link(in.getNumber(), in.getCount(), in.getString());
    }
}
