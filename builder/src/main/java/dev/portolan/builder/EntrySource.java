package dev.portolan.builder;

import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.entry.Entry;
import java.util.function.Consumer;

/**
 * Pages that the caller knows of, such as the rows of a table. They go through the same rules as those of a list.
 *
 * @see SitemapBuilder#source
 */
@FunctionalInterface
public interface EntrySource {
    /**
     * Hands over all entries, in any order and number, before it returns. It is called once in each build.
     *
     * @param pages takes each entry, from any thread
     * @throws Exception to end the build with nothing published; a checked one becomes the cause of a {@link Failure}
     */
    void read(Consumer<Entry> pages) throws Exception;
}
