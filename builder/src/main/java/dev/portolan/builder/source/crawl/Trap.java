package dev.portolan.builder.source.crawl;

import dev.portolan.builder.rules.Skip;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/** Recognises one kind of trap. It is told of pages in the crawl's fixed order, so its findings never depend on timing. */
interface Trap {
    /** Tells whether the address lies in a trap already found, and so need not be loaded. Once true, always true. */
    default boolean holds(Node node) {
        return false;
    }

    /**
     * Learns from a page.
     *
     * @param fresh the addresses that it links to and that are not yet queued
     * @return which of its links lead deeper into a trap and are not to be followed
     */
    Predicate<Url> learn(Node page, List<Url> fresh) throws IOException;

    /** Returns, once the crawl has ended, the test for pages that were loaded but belong to a trap. */
    Predicate<Node> members(Nodes nodes);

    /** Says what is wrong with its members, as a clause that follows "it". */
    Skip skip();

    /** Returns an example address for each trap found. */
    Collection<Url> examples();
}
