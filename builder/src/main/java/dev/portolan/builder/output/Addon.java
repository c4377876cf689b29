package dev.portolan.builder.output;

import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.PageStore;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.write.FileSink;
import java.io.IOException;
import java.util.List;

/** Something that a build does beside making the sitemap. It is called from the build's thread, in the order below. */
public interface Addon {
    /** Called once all sources are read, while more sightings may still be added. */
    default void afterReading(SourceContext context) throws IOException {}

    /** Called next, with the sources still open, and with the pages that they stored. */
    default void inspect(List<Source.Opened> sources, List<PageStore> stores, SourceContext context)
            throws IOException {}

    /** Called for each listed page, in the order of addresses. */
    default void add(Verdict.Listed page) throws IOException {}

    /** Adds files to a publication that was found fit. In a dry run too, where the sink and the state keep nothing. */
    default void addFiles(FileSink sink, Placement placement, SourceContext context) throws IOException {}

    /** Called once the sitemap is published and recorded, with the state still locked. */
    default void afterPublishing(Build build, SourceContext context) throws IOException {}
}
