package dev.portolan.console.work;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.input.Input;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.logs.AccessLogs;
import dev.portolan.builder.source.visits.BotCheck;
import dev.portolan.builder.source.visits.VisitRules;
import dev.portolan.builder.state.SiteState;
import dev.portolan.console.job.Job;
import dev.portolan.console.site.Site;
import dev.portolan.console.site.Uploads;
import dev.portolan.report.render.Values;
import dev.portolan.search.webmaster.Collected;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Adds uploaded files to a site's state. The files go once the job has ended, as logs hold visitors' addresses. */
record Importing(Services services, Listener listener) {
    Job.End logs(Site site, Job job) throws IOException {
        AccessLogs.Summary read;
        try (SiteState state = SiteState.open(services.data().state(site.id()))) {
            read = AccessLogs.add(
                    state,
                    site.url(),
                    files(job).stream().map(Input::of).toList(),
                    VisitRules.DEFAULTS,
                    BotCheck.NONE,
                    listener);
        }
        return finish(
                site,
                "Read " + Values.count(read.lines(), "log line")
                        + (read.repeats() == 0
                                ? "."
                                : "; " + Values.count(read.repeats()) + " had been counted before."));
    }

    Job.End queries(Site site, Job job) throws IOException {
        if (services.jobs().lastPublished(site.id()).isEmpty()) {
            throw Failure.refused("Build the sitemap first, and then upload the export again.");
        }
        Collected.into(services.data().state(site.id()), files(job), List.of(), null, listener);
        return finish(site, "Imported the search queries.");
    }

    private List<Path> files(Job job) throws IOException {
        return Uploads.filesIn(services.data().input(job.id()));
    }

    private Job.End finish(Site site, String message) throws IOException {
        Reporting.refresh(services.data(), site, listener);
        return Job.End.of(true, message);
    }
}
