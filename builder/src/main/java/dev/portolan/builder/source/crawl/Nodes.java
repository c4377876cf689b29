package dev.portolan.builder.source.crawl;

import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.protocol.url.Url;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All addresses of a crawl, in the order found. A plain hash map would cost forty more bytes for each. */
final class Nodes implements Iterable<Node> {
    private final List<Node> all = new ArrayList<>();
    private @Nullable Node[] table = new Node[1024];

    @Nullable
    Node find(Url url) {
        return table[slot(url)];
    }

    /** Adds an address that is not yet there. */
    Node add(Url url) {
        Node node = new Node(url, all.size());
        all.add(node);
        if (all.size() * 2 > table.length) {
            table = new Node[table.length * 2];
            all.forEach(each -> table[slot(each.url)] = each);
        } else {
            table[slot(url)] = node;
        }
        return node;
    }

    private int slot(Url url) {
        int hash = url.hashCode();
        int slot = (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(table.length - 1);
        for (Node node = table[slot];
                node != null && !(node.url.hashCode() == hash && node.url.equals(url));
                node = table[slot]) {
            slot = (slot + 1) & (table.length - 1);
        }
        return slot;
    }

    Node get(int id) {
        return all.get(id);
    }

    int size() {
        return all.size();
    }

    /** Follows redirects, canonicals and spellings to the address that stands for this one; null if they go round. */
    @Nullable
    Node resolve(Node start) {
        Node node = start;
        for (int hops = 0; hops <= Fetcher.MAX_REDIRECTS + 2; hops++) {
            Node next = targetOf(node);
            if (next == null) {
                return node;
            }
            node = next;
        }
        return null;
    }

    @Nullable
    Node targetOf(Node node) {
        return node.skip == null || node.skip.target() == null ? null : find(node.skip.target());
    }

    @Override
    public Iterator<Node> iterator() {
        return all.iterator();
    }
}
