package dev.portolan.protocol.read.walk;

import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.read.scan.Format;
import dev.portolan.protocol.read.scan.Node;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What a traversal does with one file. It runs on a thread of its own. */
public interface FileTask {
    /** Takes the format and root element. Not called for a file that is no sitemap. */
    default void start(Format format, Node root) {}

    /** Takes a child of the root, and the entry that it gave, if any. */
    void entry(Node node, @Nullable Entry entry) throws IOException;

    /** Takes each fault that reading finds. */
    void finding(Finding finding);

    /** Ends the file, given how many bytes of it were read. */
    default void end(long bytes) {}

    /** Makes the task for each file that could be opened. */
    interface Factory<T> {
        /**
         * Starts on a file.
         *
         * @param servedAt where it was fetched from, if it was
         * @param out takes results, which reach the traversal's caller in the order of the files
         */
        FileTask create(SitemapFile file, @Nullable Url servedAt, Output<T> out) throws IOException;
    }

    /** The way from a task to the traversal's caller. It blocks while the caller is too far behind. */
    interface Output<T> {
        /** Hands over a result that takes about this many bytes of memory. */
        void add(T result, int bytes);

        void report(Finding finding);
    }
}
