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
            return switch (job.kind()) {
                case BUILD ->
                    new Building(services, listener)
                            .build(site(job), job.argument().equals(Building.APPROVED));
                case REFRESH -> new Building(services, listener).refresh(site(job));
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
