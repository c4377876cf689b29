package dev.portolan.console.work;

import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.state.Counts;
import dev.portolan.builder.state.SiteState;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.builder.state.Verdict;
import dev.portolan.console.site.Site;
import dev.portolan.console.site.Wording;
import dev.portolan.console.store.DataFolder;
import dev.portolan.console.views.ViewWriter;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.report.SiteReport;
import dev.portolan.report.model.Format;
import dev.portolan.report.model.Rows;
import dev.portolan.report.model.Table;
import dev.portolan.report.model.View;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works a site's report out and stores it, with one more view that holds every address of the build. */
final class Reporting {
    private Reporting() {}

    /** Does nothing for a site that was never built. */
    static void refresh(DataFolder data, Site site, Listener listener) throws IOException {
        listener.progress("Writing the report", 0, 0);
        if (!hasBuild(data.state(site.id()))) {
            return;
        }
        try (SiteReport open = SiteReport.open(data.state(site.id()));
                Snapshot snapshot = open.openVerdicts()) {
            List<View> views = new ArrayList<>(open.report().views());
            views.add(addresses(snapshot, open.report().build().counts()));

            ViewWriter.save(data.report(site.id()), views, new Wording(data)::of);
        }
    }

    private static boolean hasBuild(Path folder) throws IOException {
        try (SiteState state = SiteState.read(folder)) {
            return state.builds().last().isPresent();
        }
    }

    private static View addresses(Snapshot snapshot, Counts counts) {
        Rows<Verdict> verdicts = new Rows<>(counts.listed() + counts.skippedTotal(), first -> {
            Snapshot.Cursor cursor = snapshot.cursor();
            return Stream.generate(() -> next(cursor))
                    .takeWhile(Optional::isPresent)
                    .map(Optional::orElseThrow)
                    .skip(first);
        });
        Table table = Table.of("urls", "All URLs", verdicts)
                .note("Every address that the last build met, listed or not.")
                .url(
                        "Address",
                        verdict -> verdict instanceof Verdict.Listed listed
                                ? listed.entry().loc()
                                : verdict.url())
                .column(
                        "verdict",
                        "Verdict",
                        Format.CODE,
                        verdict -> verdict instanceof Verdict.Skipped skipped
                                ? skipped.skip().reason().code()
                                : "listed")
                .text(
                        "detail",
                        "Title or reason",
                        verdict -> verdict instanceof Verdict.Skipped skipped
                                ? skipped.skip().describe()
                                : ((Verdict.Listed) verdict).title())
                .column(
                        "lastmod",
                        "Last changed",
                        Format.TIME,
                        verdict -> verdict instanceof Verdict.Listed listed ? lastmod(listed) : null)
                .build();
        return new View("urls", "URLs", "", List.of(table));
    }

    private static @Nullable Object lastmod(Verdict.Listed listed) {
        W3cDate date = listed.entry().lastmod();
        return date != null && date.hasTime() ? date.toInstant() : date;
    }

    private static Optional<Verdict> next(Snapshot.Cursor cursor) {
        try {
            return Optional.ofNullable(cursor.next());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
