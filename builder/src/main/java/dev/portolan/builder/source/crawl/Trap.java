package dev.portolan.builder.source.crawl;

import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Recognises one kind of trap. It is told of pages in the crawl's fixed order, so its findings never depend on timing. */
abstract class Trap {
    private final Skip skip;
    private final Map<String, Url> examples = new HashMap<>();

    /** Takes what is wrong with its members, as a clause that follows "it". */
    Trap(String detail) {
        skip = new Skip(SkipReason.TRAP, detail);
    }

    /** Tells whether the address lies in a trap already found, and so need not be loaded. Once true, always true. */
    boolean holds(Node node) {
        return false;
    }

    /**
     * Learns from a page.
     *
     * @param fresh the addresses that it links to and that are not yet queued
     * @return which of its links lead deeper into a trap and are not to be followed
     */
    abstract Predicate<Url> learn(Node page, List<Url> fresh) throws IOException;

    /** Tells whether a page that was loaded lies in a trap found so far. */
    abstract boolean isMember(Node node);

    /** Returns, once the crawl has ended, the test for pages that were loaded but are not to be listed. */
    Predicate<Node> members(Nodes nodes) {
        return this::isMember;
    }

    /** Notes a trap, under whatever names its place in the site. */
    final void found(String place, Url example) {
        examples.putIfAbsent(place, example);
    }

    final boolean isFoundAt(String place) {
        return examples.containsKey(place);
    }

    final boolean isFoundAnywhere() {
        return !examples.isEmpty();
    }

    final Skip skip() {
        return skip;
    }

    /** Returns an example address for each trap found. */
    final List<Url> examples() {
        return examples.values().stream().sorted().toList();
    }
}
