package dev.portolan.console.work;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.Listener;
import dev.portolan.console.job.Job;
import dev.portolan.console.job.Workers;
import dev.portolan.console.site.Site;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Hands each job to what does it. */
public record Dispatch(Services services) implements Workers.Work {
    @Override
    public Job.End run(Job job, Listener listener) throws IOException {
        try {
            if (job.kind().takesRoom()) {
                services.quota().requireRoom(job.userId(), 0);
            }
            if (job.kind().lane() == Job.Lane.STATE) {
                Turn turn = Turn.take(services, site(job));
                try (turn) {
                    new Updating(services, listener).takeBack(site(job));
                }
            }
            return switch (job.kind()) {
                case BUILD ->
                    job.argument().isEmpty()
                            ? new Building(services, listener).build(site(job))
                            : new Building(services, listener).approve(site(job), job.argument());
                case REFRESH -> new Updating(services, listener).update(site(job));
                case REPORT -> report(site(job), listener);
                case IMPORT_LOGS -> new Importing(services, listener).logs(site(job), job);
                case IMPORT_QUERIES -> new Importing(services, listener).queries(site(job), job);
                case SUBMIT -> new Telling(services, listener).submit(site(job));
                case ASK_ENGINES -> new Telling(services, listener).ask(site(job));
                case CHECK -> new Checking(services, listener).registered(site(job), job.argument());
                case RECHECK_PROOF -> recheck(site(job));
                case QUICK_CRAWL -> new Building(services, listener).quickly(job);
                case QUICK_CHECK -> new Checking(services, listener).quickly(job);
            };
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private Job.End report(Site site, Listener listener) throws IOException {
        Reporting.refresh(services.data(), site, listener);
        return Job.End.of(true, "The report is up to date.");
    }

    private Job.End recheck(Site site) throws IOException {
        boolean proved = services.claims().check(site);
        if (proved && site.hosted()) {
            services.claims().checkLine(site, services.url());
        }
        return Job.End.of(proved, proved ? "The proof is in place." : "The proof was not found.");
    }

    private Site site(Job job) {
        return services.sites()
                .find(job.siteId())
                .filter(Site::isProved)
                .orElseThrow(() -> Failure.refused("The site's ownership is not proved."));
    }
}
