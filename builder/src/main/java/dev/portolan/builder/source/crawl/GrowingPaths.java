package dev.portolan.builder.source.crawl;

import dev.portolan.protocol.url.Url;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Addresses that grow with each click, as when a relative link meets a server that answers any path: {@code /a/b/a/b}. */
final class GrowingPaths extends Trap {
    /** A segment may stand this often before a page that reads like its parent is a trap... */
    private static final int MAX_REPEATS_IF_ALIKE = 2;
    /** ...and this often before any page is. */
    private static final int MAX_REPEATS = 5;

    private static final int MAX_GROWTH = 12;
    private static final int MAX_SEGMENTS = 40;

    GrowingPaths() {
        super("has an address that grows with every link followed");
    }

    @Override
    boolean holds(Node node) {
        return isFoundAnywhere() && node.parent != null && isMember(node.parent) && grows(node.parent.url, node.url);
    }

    @Override
    Predicate<Url> learn(Node page, List<Url> fresh) {
        Node parent = page.parent;
        if (parent == null || !grows(parent.url, page.url)) {
            return link -> false;
        }
        page.growth = (byte) (page.readsLike(parent) ? Math.min(MAX_GROWTH, parent.growth + 1) : 0);
        int slashes = slashes(page.url);
        if (page.depth > 1
                && (page.growth == MAX_GROWTH
                        || slashes > MAX_SEGMENTS
                        || repeats(page.url) > (page.growth > 0 ? MAX_REPEATS_IF_ALIKE : MAX_REPEATS))) {
            found(section(page.url), page.url);
        }
        return link -> isMember(page) && grows(page.url, link);
    }

    /** Once a section is known to grow, a fainter sign is enough. */
    @Override
    boolean isMember(Node node) {
        Node parent = node.parent;
        if (!isFoundAnywhere() || parent == null || !grows(parent.url, node.url) || !isFoundAt(section(node.url))) {
            return false;
        }
        return node.growth >= MAX_GROWTH / 2
                || (node.growth >= 2 && node.shape == parent.shape)
                || repeats(node.url) > 1
                || slashes(node.url) > MAX_SEGMENTS;
    }

    private static boolean grows(Url from, Url to) {
        return to.toString().length() > from.toString().length() + 1
                && (slashes(to) > slashes(from)
                        || to.toString().startsWith(from.toString())
                        || to.query().contains(from.path().replace("/", "%2F") + "%3F"));
    }

    private static int slashes(Url url) {
        String text = url.toString();
        int count = 0;
        for (int at = text.indexOf('/'); at >= 0; at = text.indexOf('/', at + 1)) {
            count++;
        }
        return count;
    }

    /** Returns how often the commonest segment stands in the path. Numbers do not count: dates and shards repeat them. */
    private static int repeats(Url url) {
        Map<String, Integer> counts = new HashMap<>();
        int most = 0;
        for (String segment : url.path().split("/", -1)) {
            if (!segment.isEmpty() && !Character.isDigit(segment.charAt(0))) {
                most = Math.max(most, counts.merge(segment, 1, Integer::sum));
            }
        }
        return most;
    }

    /** Returns the path's first segment. */
    static String section(Url url) {
        String path = url.path();
        int end = path.indexOf('/', 1);
        return end < 0 ? path.replaceFirst("[-0-9_].*", "") : path.substring(0, end);
    }
}
