package dev.portolan.builder.history;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.state.Basis;
import dev.portolan.builder.state.History;
import dev.portolan.builder.state.Place;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.builder.state.SnapshotWriter;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Refusal;
import dev.portolan.protocol.publish.Ownership;
import dev.portolan.protocol.read.Listed;
import dev.portolan.protocol.read.SitemapReader;
import dev.portolan.protocol.sort.EntrySorter;
import dev.portolan.protocol.source.SitemapSource;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a sitemap that the state does not know, ours or another tool's, into verdicts. */
final class ReplacedSitemap implements Closeable {
    /** Fewer pages than this may share a time by chance. */
    private static final int FEWEST_FOR_BUILD_TIME = 10;

    private final List<SitemapSource> sources;
    private final boolean required;
    private final Listener listener;
    private final EntrySorter entries;
    private final SharedTime times = new SharedTime(FEWEST_FOR_BUILD_TIME);
    private Map<Long, History> histories = Map.of();
    private boolean ours;

    /** A {@code required} sitemap was named by the user, and must be read whole if it is there at all. */
    ReplacedSitemap(List<SitemapSource> sources, boolean required, Path scratch, Listener listener) {
        this.sources = sources;
        this.required = required;
        this.listener = listener;
        this.entries = new EntrySorter(scratch);
    }

    void read() throws IOException {
        SitemapSource first = sources.get(0);
        Url servedAt;
        try {
            SitemapSource.Content content = first.open();
            servedAt = content.servedAt();
            try (InputStream in = content.bytes()) {
                ours = Ownership.hasMarker(in.readNBytes(Ownership.MARKER_WITHIN_BYTES));
            }
        } catch (Refusal refusal) {
            if (!refusal.isAbsent()) {
                throw unreadable(String.valueOf(refusal.getMessage()));
            }
            listener.warn(first.name() + " does not exist, so this counts as the site's first sitemap.");
            return;
        }
        try (SitemapReader reader =
                SitemapReader.of(sources).onProblem(this::notice).open()) {
            for (Listed listed = reader.next(); listed != null; listed = reader.next()) {
                Entry entry = listed.entry();
                entries.add(entry);
                if (entry.lastmod() != null && entry.lastmod().hasTime()) {
                    times.add(entry.lastmod().toInstant().getEpochSecond());
                } else {
                    times.addNone();
                }
            }
        }
        times.settle();
        if (ours) {
            readFingerprints(
                    first,
                    requireNonNullElse(servedAt, Url.parse("http://localhost/")).resolve(FingerprintFile.NAME));
        }
    }

    private void notice(Finding problem) {
        if (problem.damage() == Damage.FILE) {
            if (required) {
                throw unreadable(problem.toString());
            }
            listener.warn("the sitemap being replaced cannot be read whole: " + problem);
        }
    }

    private static Failure unreadable(String why) {
        return Failure.unavailable(
                "the sitemap that --previous names cannot be read whole, so its dates and pages would be lost: " + why);
    }

    private void readFingerprints(SitemapSource beside, Url url) throws IOException {
        try (InputStream in = beside.child(url).open().bytes()) {
            histories = FingerprintFile.read(in);
        } catch (Refusal missing) {
            // Builds from lists have none. Without it no date survives, as none can be shown to hold.
        }
    }

    /** Writes the sitemap's pages, with what the state remembers of them, as one snapshot. */
    void join(Snapshot remembered, Path file) throws IOException {
        try (SnapshotWriter writer = new SnapshotWriter(file)) {
            EntrySorter.Sorted sorted = entries.sorted();
            Snapshot.Cursor cursor = remembered.cursor();
            Entry entry = sorted.next();
            Verdict known = cursor.next();
            boolean none = entry == null;
            while (entry != null || known != null) {
                int order = entry == null
                        ? 1
                        : known == null ? -1 : entry.loc().toString().compareTo(known.url());
                if (entry != null && order <= 0) {
                    writer.add(
                            ours
                                    ? ofOurs(entry, order == 0 ? known : null)
                                    : ofOthers(entry, order == 0 ? known : null));
                    entry = sorted.next();
                } else if (!ours || none || known instanceof Verdict.Skipped) {
                    // A site generator may write its own sitemap before each of our builds; that erases no history.
                    writer.add(requireNonNull(known));
                }
                known = order >= 0 ? cursor.next() : known;
            }
            writer.finish();
        }
    }

    /** Where the state disagrees with a sitemap of ours, another machine has published since, and the sitemap wins. */
    private Verdict ofOurs(Entry entry, @Nullable Verdict known) {
        if (known instanceof Verdict.Listed listed
                && Objects.equals(listed.entry().lastmod(), entry.lastmod())) {
            return known;
        }
        History history = FingerprintFile.find(entry, histories);
        if (known != null && history.fingerprint() != null) {
            history = history.withChanges(
                    known.history().watchedSince(), known.history().changes());
        }
        return new Verdict.Listed(
                entry,
                "",
                entry.lastmod() == null ? Basis.NONE : Basis.PREVIOUS_SITEMAP,
                Basis.HISTORY,
                Basis.LINKS,
                Place.of("the last sitemap"),
                history);
    }

    private Verdict ofOthers(Entry entry, @Nullable Verdict known) {
        if (known instanceof Verdict.Listed listed) {
            return new Verdict.Listed(
                    listed.entry(),
                    listed.title(),
                    listed.dateBasis(),
                    listed.frequencyBasis(),
                    listed.priorityBasis(),
                    listed.place(),
                    listed.history().withSeed(true));
        }
        W3cDate date = entry.lastmod();
        boolean buildTime =
                date != null && date.hasTime() && times.covers(date.toInstant().getEpochSecond());
        History history = known == null ? History.NONE : known.history();
        return new Verdict.Listed(
                Entry.of(entry.loc(), buildTime ? null : date, null, null),
                "",
                Basis.PREVIOUS_SITEMAP,
                Basis.NONE,
                Basis.NONE,
                Place.of(Place.OTHER_SITEMAP),
                history.withSeed(true));
    }

    @Override
    public void close() throws IOException {
        entries.close();
    }
}
