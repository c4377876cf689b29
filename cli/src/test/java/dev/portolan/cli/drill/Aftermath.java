package dev.portolan.cli.drill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.SiteState;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.console.store.DataFolder;
import dev.portolan.protocol.SitemapFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Checks on the folders that a run has left. */
final class Aftermath {
    private Aftermath() {}

    /** Asserts that the output folder has just the sitemap's files, and the state nothing of a run under way. */
    static void assertNoLitter(Path out, Path state) throws IOException {
        assertThat(DataFolder.namesIn(out))
                .filteredOn(name -> name.startsWith(".") || name.matches("sitemap-\\w+\\.xml"))
                .filteredOn(name -> !name.equals(".sitemap-digests"))
                .containsExactlyInAnyOrderElementsOf(SitemapFiles.parts(out).stream()
                        .map(part -> part.getFileName().toString())
                        .filter(name -> !name.equals("sitemap.xml"))
                        .toList());
        assertThat(DataFolder.namesIn(state))
                .isSubsetOf("lock", "site", "site.db", "site.db-wal", "site.db-shm", "snapshots", "indexnow");
        assertThat(DataFolder.namesIn(state.resolve("snapshots"))).hasSizeBetween(1, 3);
    }

    /** Asserts that the state is sound, if there is any yet. */
    static void assertOpens(Path state) throws IOException {
        if (Files.exists(state.resolve("site.db"))) {
            try (SiteState read = SiteState.read(state)) {
                assertThat(read.database().list("PRAGMA integrity_check", row -> row.getString(1)))
                        .containsExactly("ok");
                for (Build build : read.builds().recentlyPublished(1)) {
                    try (Snapshot snapshot = Snapshot.open(read.builds().snapshotFile(build))) {
                        snapshot.verify();
                    }
                }
            }
        }
    }
}
