package dev.portolan.builder.history;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.inspect.Inspector;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.SiteState;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.source.SitemapSource;
import dev.portolan.protocol.write.PublishedFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a build starts from: the sitemap that it replaces, joined with what the state remembers.
 *
 * @param verdicts the pages, with their history
 * @param isReplaced whether these pages are really being replaced, and not just known from a build into another folder
 */
public record Previous(Snapshot verdicts, boolean isReplaced) implements Closeable {
    /**
     * Finds what is being replaced: the named sitemap, else the one in the output folder. If that is what the state's
     * last build published, its snapshot says all, and nothing is parsed.
     *
     * @param named a file or an address, or null
     * @param fetch how to fetch that address
     */
    public static Previous load(
            SiteState state, Path out, @Nullable String named, FetchSettings fetch, Listener listener)
            throws IOException {
        Optional<Build> last = state.builds().lastPublished();
        Snapshot remembered =
                last.isPresent() ? Snapshot.open(state.builds().snapshotFile(last.get())) : Snapshot.empty();
        try {
            remembered.verify();
        } catch (Failure damaged) {
            remembered.close();
            throw damaged;
        }
        Path entry = out.resolve(FileNames.ENTRY);
        if (named == null && (!Files.isRegularFile(entry) || (last.isPresent() && isStillIn(last.get(), out)))) {
            return new Previous(
                    remembered,
                    Files.isRegularFile(entry)
                            || last.filter(build -> build.out().equals(out)).isPresent());
        }
        Path joined = state.scratch().resolve("previous.snapshot");
        try (remembered;
                Inspector inspector = new Inspector(fetch);
                ReplacedSitemap replaced = new ReplacedSitemap(
                        named == null ? List.of(SitemapSource.file(entry)) : inspector.sources(List.of(named)),
                        named != null,
                        state.scratch(),
                        listener)) {
            replaced.read();
            replaced.join(remembered, joined);
        }
        return new Previous(Snapshot.open(joined), true);
    }

    private static boolean isStillIn(Build build, Path out) throws IOException {
        for (PublishedFile file : build.files()) {
            if (!file.isIn(out)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        verdicts.close();
    }
}
