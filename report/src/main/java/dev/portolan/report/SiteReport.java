package dev.portolan.report;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.input.Input;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.logs.AccessLogs;
import dev.portolan.builder.source.visits.BotCheck;
import dev.portolan.builder.source.visits.VisitRules;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.SiteState;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.advice.Topic;
import dev.portolan.report.model.Advice;
import dev.portolan.report.model.Report;
import dev.portolan.report.site.Spool;
import dev.portolan.report.views.Survey;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A report on a site's last build, made from its state with no request. Its rows are read lazily, so it must stay open while
 * they are used; any number of threads may then read them, and a build may run meanwhile.
 *
 * <pre>{@code
 * try (SiteReport open = SiteReport.open(stateFolder)) {
 *     HtmlPage.save(open.report(), Path.of("report.html"));
 * }
 * }</pre>
 */
public final class SiteReport implements Closeable {
    private final SiteState state;
    private final Spool spool;
    private final Report report;

    private SiteReport(SiteState state, Spool spool, Report report) {
        this.state = state;
        this.spool = spool;
        this.report = report;
    }

    /**
     * Surveys a site.
     *
     * @throws Failure if the folder holds no finished build
     */
    public static SiteReport open(Path stateFolder) throws IOException {
        Path scratch = Path.of(System.getProperty("java.io.tmpdir"));
        SiteState state = SiteState.read(stateFolder);
        Spool spool = null;
        try {
            spool = new Spool(scratch);
            return new SiteReport(
                    state,
                    spool,
                    Survey.of(state, lastBuild(state), spool, scratch).toReport());
        } catch (IOException | RuntimeException e) {
            state.close();
            if (spool != null) {
                spool.close();
            }
            throw e;
        }
    }

    /** Adds access logs to a site's state, for this report and all later ones. No line counts twice. */
    public static AccessLogs.Summary addLogs(
            Path stateFolder, List<Input> logs, VisitRules rules, BotCheck botCheck, Listener listener)
            throws IOException {
        Url site;
        try (SiteState state = SiteState.read(stateFolder)) {
            site = lastBuild(state).baseUrl();
        }
        try (SiteState state = SiteState.open(stateFolder)) {
            return AccessLogs.add(state, site, logs, rules, botCheck, listener);
        }
    }

    private static Build lastBuild(SiteState state) {
        return state.builds()
                .last()
                .orElseThrow(
                        () -> Failure.badInput(
                                "there is nothing to report, as no build of this site has run to its end. Run 'portolan build' first."));
    }

    /** Opens the verdicts of the build that is reported on, which the caller must close. */
    public Snapshot openVerdicts() throws IOException {
        return Snapshot.open(state.builds().snapshotFile(report.build()));
    }

    /**
     * Returns the advice that applies on these topics.
     *
     * @throws Failure if one cannot be judged, so that a check which saw no page never passes
     */
    public List<Advice> adviceOn(List<Topic> topics) {
        for (Topic topic : topics) {
            if (topic.needsPages() && !report.hasPages()) {
                throw Failure.badInput(
                        "--fail-on " + topic.code()
                                + " cannot be judged, as the last build read no page. Crawl the site, scan its folder, or build with --verify.");
            }
        }
        List<String> codes = topics.stream().map(Topic::code).toList();
        return report.advice().stream()
                .filter(advice -> codes.contains(advice.code()))
                .toList();
    }

    public Report report() {
        return report;
    }

    @Override
    public void close() throws IOException {
        try (spool) {
            state.close();
        }
    }
}
