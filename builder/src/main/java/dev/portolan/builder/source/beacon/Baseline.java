package dev.portolan.builder.source.beacon;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.Builds;
import dev.portolan.builder.state.PageStore;
import dev.portolan.builder.state.SiteState;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.protocol.write.PublishedFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Sets the verdicts that a state's next update starts from. */
public final class Baseline {
    private Baseline() {}

    /**
     * Tells one state of the sitemap that another has published into the same folder, unless that has been replaced since.
     * Thus updates can go on in a second state while a build holds the first.
     */
    public static void handOver(Path from, Path to, Clock clock) throws IOException {
        if (!hasBuilds(from)) {
            return;
        }
        try (SiteState source = SiteState.read(from)) {
            Build build = source.builds().lastPublished().orElse(null);
            if (build == null || !isOut(build)) {
                return;
            }
            try (SiteState target = SiteState.open(to)) {
                Build own = target.builds().lastPublished().orElse(null);
                if (own != null && isOut(own)) {
                    return;
                }
                if (own != null) {
                    PageStore.carryOver(target.database(), own, clock.instant());
                    PageStore.endCarryingOver(target.database());
                }
                target.builds().beginUpdate();
                record(build, source.builds().snapshotFile(build), target);
            }
        }
    }

    /** Opens the verdicts that a state has last published, which may be none. */
    public static Snapshot of(Path folder) throws IOException {
        if (!hasBuilds(folder)) {
            return Snapshot.empty();
        }
        try (SiteState state = SiteState.read(folder)) {
            Optional<Build> last = state.builds().lastPublished();
            return last.isPresent() ? Snapshot.open(state.builds().snapshotFile(last.get())) : Snapshot.empty();
        }
    }

    /**
     * Accepts the verdicts of a build that was refused for shrinking the sitemap. The next update publishes just those,
     * whatever has become of the site, and later builds are measured against them.
     */
    public static void approve(Path folder, Instant startedAt) throws IOException {
        try (SiteState state = SiteState.open(folder)) {
            Builds builds = state.builds();
            Build held = builds.lastFull()
                    .filter(build -> build.startedAt().toEpochMilli() == startedAt.toEpochMilli())
                    .orElseThrow(
                            () -> Failure.refused("A later build has run, so this one can no longer be approved."));
            if (held.published()) {
                return;
            }
            // It takes the files that are out, so that the update starts from its verdicts and not from what they hold.
            Build approved = record(
                    new Build(
                            0,
                            held.startedAt(),
                            held.baseUrl(),
                            held.sitemapUrl(),
                            held.out(),
                            true,
                            true,
                            held.counts(),
                            builds.lastPublished().map(Build::files).orElse(List.of())),
                    builds.snapshotFile(held),
                    state);
            if (builds.sawRobotsWithoutSitemap(held)) {
                builds.noteRobotsWithoutSitemap(approved);
            }
        }
    }

    private static boolean hasBuilds(Path folder) {
        return Files.isDirectory(folder.resolve("snapshots"));
    }

    private static boolean isOut(Build build) throws IOException {
        for (PublishedFile file : build.files()) {
            if (!file.isIn(build.out())) {
                return false;
            }
        }
        return true;
    }

    private static Build record(Build build, Path snapshot, SiteState state) throws IOException {
        Path copy = Files.copy(snapshot, state.scratch().resolve("baseline.snapshot"));
        try (FileChannel written = FileChannel.open(copy, StandardOpenOption.WRITE)) {
            written.force(false);
        }
        return state.record(build, copy);
    }
}
