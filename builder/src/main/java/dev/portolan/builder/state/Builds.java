package dev.portolan.builder.state;

import dev.portolan.builder.rules.SkipReason;
import dev.portolan.protocol.publish.SafeFiles;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.PublishedFile;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The record of a site's builds, and the snapshots of the latest ones. */
public final class Builds {
    private static final String SELECT =
            "SELECT id, started_at, base_url, sitemap_url, out_folder, published, allowed_shrink, listed, added, changed, removed, faded FROM builds ";

    private final Database database;
    private final Path snapshots;
    private boolean updating;

    Builds(Database database, Path snapshots) {
        this.database = database;
        this.snapshots = snapshots;
    }

    /** Returns the last build, published or refused. */
    public Optional<Build> last() {
        return database.first(SELECT + "ORDER BY id DESC LIMIT 1", this::read);
    }

    /** Returns the last build that was no update, published or refused. */
    public Optional<Build> lastFull() {
        return database.first(SELECT + "WHERE NOT is_update ORDER BY id DESC LIMIT 1", this::read);
    }

    public Optional<Build> lastPublished() {
        return recentlyPublished(1).stream().findFirst();
    }

    /** Returns the last published builds, the newest first. */
    public List<Build> recentlyPublished(int most) {
        return database.list(SELECT + "WHERE published ORDER BY id DESC LIMIT ?", this::read, most);
    }

    /**
     * Returns the most URLs that this folder's sitemap has lately had, less those that have faded since. That is over the
     * last full builds and the updates of as many days, back to one that was allowed to shrink. Updates may come every
     * few seconds, and so push no build out.
     */
    public long mostListedLately(Path out, int builds) {
        return database.number("""
                WITH here AS (SELECT * FROM builds WHERE published AND out_folder = ?1)
                SELECT max(listed + faded_so_far) - (SELECT max(faded_so_far) FROM here) FROM here
                WHERE id >= (SELECT coalesce(max(id), 0) FROM here WHERE allowed_shrink)
                  AND iif(is_update,
                    started_at > (SELECT max(started_at) FROM builds) - ?2 * 86400000,
                    id IN (SELECT id FROM here WHERE NOT is_update ORDER BY id DESC LIMIT ?2))
                """, out.toString(), builds);
    }

    /** Makes the build under way an update. Of older updates, only each day's largest stays on record. */
    public void beginUpdate() {
        updating = true;
    }

    /** Returns the file of a build's verdicts, which is kept for the last build, the last full one and the last two published. */
    public Path snapshotFile(Build build) {
        return snapshots.resolve(build.id() + ".snapshot");
    }

    /** Records a build, and moves its finished snapshot into the state. */
    public Build record(Build build, Path snapshot) throws IOException {
        Counts counts = build.counts();
        long fadedBefore = database.number(
                "SELECT max(faded_so_far) FROM builds WHERE published AND out_folder = ?",
                build.out().toString());
        long id = database.number(
                "INSERT INTO builds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                build.startedAt().toEpochMilli(),
                build.baseUrl().toString(),
                build.sitemapUrl().toString(),
                build.out().toString(),
                build.published(),
                build.allowedShrink(),
                counts.listed(),
                counts.added(),
                counts.changed(),
                counts.removed(),
                counts.faded(),
                fadedBefore + counts.faded(),
                updating);
        counts.skipped()
                .forEach((reason, count) ->
                        database.update("INSERT INTO build_skips VALUES (?, ?, ?)", id, reason.code(), count));
        build.files()
                .forEach(file -> database.update(
                        "INSERT INTO build_files VALUES (?, ?, ?, ?, ?)",
                        id,
                        file.name(),
                        file.bytes(),
                        file.checksum(),
                        file.changed()));
        database.update(
                "DELETE FROM builds WHERE is_update AND id < ? AND id NOT IN (SELECT id FROM builds WHERE published ORDER BY id DESC LIMIT 2) AND id NOT IN (SELECT id FROM (SELECT id, max(listed + faded_so_far) FROM builds WHERE is_update AND published GROUP BY started_at / 86400000))",
                id);
        Build recorded = last().orElseThrow();
        Files.move(
                snapshot,
                Files.createDirectories(snapshots)
                        .resolve(snapshotFile(recorded).getFileName()),
                StandardCopyOption.ATOMIC_MOVE);
        SafeFiles.syncFolder(snapshots);
        database.commit();

        Set<Path> kept = Stream.of(Stream.of(recorded), lastFull().stream(), recentlyPublished(2).stream())
                .flatMap(builds -> builds)
                .map(this::snapshotFile)
                .collect(Collectors.toSet());
        try (DirectoryStream<Path> files = Files.newDirectoryStream(snapshots, "*.snapshot")) {
            for (Path file : files) {
                if (!kept.contains(file)) {
                    Files.delete(file);
                }
            }
        }
        return recorded;
    }

    /** Records that the build found no {@code Sitemap:} line in the public site's robots.txt. */
    public void noteRobotsWithoutSitemap(Build build) {
        database.update("INSERT INTO robots_without_sitemap VALUES (?)", build.id());
        database.commit();
    }

    public boolean sawRobotsWithoutSitemap(Build build) {
        return database.number("SELECT count(*) FROM robots_without_sitemap WHERE build = ?", build.id()) > 0;
    }

    private Build read(ResultSet row) throws SQLException {
        long id = row.getLong(1);
        Map<SkipReason, Long> skipped = new EnumMap<>(SkipReason.class);
        database.forEach(
                "SELECT reason, count FROM build_skips WHERE build = ?",
                skip -> Map.entry(skip.getString(1), skip.getLong(2)),
                skip -> SkipReason.ALL.stream()
                        .filter(reason -> reason.code().equals(skip.getKey()))
                        .forEach(reason -> skipped.put(reason, skip.getValue())),
                id);
        return new Build(
                id,
                Instant.ofEpochMilli(row.getLong(2)),
                Url.parse(row.getString(3)),
                Url.parse(row.getString(4)),
                Path.of(row.getString(5)),
                row.getBoolean(6),
                row.getBoolean(7),
                new Counts(row.getLong(8), skipped, row.getLong(9), row.getLong(10), row.getLong(11), row.getLong(12)),
                database.list(
                        "SELECT name, bytes, checksum, changed FROM build_files WHERE build = ? ORDER BY rowid",
                        file -> new PublishedFile(
                                file.getString(1), file.getLong(2), file.getLong(3), file.getBoolean(4)),
                        id));
    }
}
