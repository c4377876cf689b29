package dev.portolan.protocol.read.scan;

import java.io.IOException;

/** Takes what a file holds, in its order. */
public interface ScanListener {
    /** Takes the format and the root element, without its children. Not called for a file that is no sitemap. */
    void start(Format format, Node root);

    /** Takes one whole child of the root: as a rule, a url or a sitemap. */
    void entry(Node node) throws IOException;
}
