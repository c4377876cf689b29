package dev.portolan.console.work;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.visits.BeaconView;
import dev.portolan.builder.source.visits.Outcome;
import dev.portolan.console.job.Job;
import dev.portolan.console.job.Jobs;
import dev.portolan.console.job.Workers;
import dev.portolan.console.site.Setting;
import dev.portolan.console.site.Site;
import dev.portolan.console.site.Sites;
import dev.portolan.console.store.DataFolder;
import dev.portolan.search.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Queues what is due and clears away what is left over. It goes by the record of jobs, so a restart loses nothing. */
public record Schedule(Services services, Listener log) {
    private static final Duration DAY = Duration.ofDays(1);

    /** The least time between a beacon's updates: for pages that have qualified, for checks of listed ones, and for priorities. */
    private static final Duration FOR_NEW_PAGES = Duration.ofSeconds(20);

    private static final Duration FOR_CHECKS = Duration.ofMinutes(10);
    private static final Duration FOR_PRIORITIES = Duration.ofHours(1);

    /** A job's files are stored before its record is. */
    private static final Duration UPLOAD_TIME = Duration.ofMinutes(10);

    public void tick() {
        try {
            sweep();
        } catch (IOException | RuntimeException e) {
            log.warn("clearing the data folder failed: " + e);
        }
        try {
            services.sites().proved().forEach(this::queueDue);
        } catch (RuntimeException e) {
            log.warn("the schedule failed: " + e);
        }
    }

    private void queueDue(Site site) {
        Jobs jobs = services.jobs();
        if (isPast(site.checkedAt(), DAY)) {
            queueAfter(DAY, jobs.last(site.id(), Job.Kind.RECHECK_PROOF), site, Job.Kind.RECHECK_PROOF, "");
        }
        Optional<Duration> interval = site.settings().interval();
        interval.ifPresent(time -> queueAfter(time, jobs.last(site.id(), Job.Kind.BUILD), site, Job.Kind.BUILD, ""));
        if (site.settings().isOn(Setting.BEACON)) {
            queueRefresh(site);
        }
        for (Sites.Registered sitemap : services.sites().sitemapsOf(site)) {
            queueAfter(
                    interval.filter(time -> time.compareTo(DAY) < 0).orElse(DAY),
                    jobs.lastCheck(site.id(), sitemap.id()),
                    site,
                    Job.Kind.CHECK,
                    Long.toString(sitemap.id()));
        }
        if (services.connections().of(site).keySet().stream().anyMatch(engine -> engine != Engine.INDEXNOW)
                && jobs.lastPublished(site.id()).isPresent()) {
            queueAfter(DAY, jobs.last(site.id(), Job.Kind.ASK_ENGINES), site, Job.Kind.ASK_ENGINES, "");
        }
    }

    private void queueRefresh(Site site) {
        Optional<Job> last = services.jobs().last(site.id(), Job.Kind.REFRESH);
        try (BeaconView view = services.beacons().storeOf(site).view()) {
            if (!view.due(false).isEmpty()) {
                queueAfter(FOR_NEW_PAGES, last, site, Job.Kind.REFRESH, "");
            } else if (!view.due(true).isEmpty()) {
                queueAfter(FOR_CHECKS, last, site, Job.Kind.REFRESH, "");
            } else if (view.count(true) > 0
                    && view.last(Outcome.COUNTED)
                            .filter(hit -> hit.isAfter(last.map(Job::createdAt).orElse(Instant.EPOCH)))
                            .isPresent()) {
                queueAfter(FOR_PRIORITIES, last, site, Job.Kind.REFRESH, "");
            }
        } catch (Failure e) {
            log.warn("the beacon of site " + site.id() + " failed: " + e.getMessage());
        }
    }

    private void queueAfter(Duration pause, Optional<Job> last, Site site, Job.Kind kind, String argument) {
        if (last.map(job -> !job.isActive() && isPast(job.createdAt(), pause)).orElse(true)) {
            try {
                services.workers().add(site, kind, argument);
            } catch (Failure full) {
                // It is still due at the next tick.
            }
        }
    }

    private boolean isPast(Instant since, Duration pause) {
        return !since.plus(pause).isAfter(services.settings().clock().instant());
    }

    /** Deletes the files of sites that are gone, and of jobs that no longer need them. */
    public void sweep() throws IOException {
        DataFolder data = services.data();
        Workers workers = services.workers();
        services.jobs().expire();
        workers.stopStrays();
        for (String name : DataFolder.namesIn(data.sites())) {
            if (name.matches("\\d{1,18}")
                    && services.sites().find(Long.parseLong(name)).isEmpty()
                    && !workers.isRunning(job -> job.siteId() == Long.parseLong(name))) {
                DataFolder.delete(data.sites().resolve(name));
            }
        }
        for (String id : DataFolder.namesIn(data.jobs())) {
            Optional<Job> job = services.jobs().find(id);
            boolean over = job.isPresent()
                    ? job.get().siteId() != 0 && !job.get().isActive()
                    : isPast(Files.getLastModifiedTime(data.job(id)).toInstant(), UPLOAD_TIME);
            if (over && !workers.isRunning(running -> running.id().equals(id))) {
                DataFolder.delete(data.job(id));
            } else if (job.isPresent() && !job.get().isActive()) {
                DataFolder.delete(data.input(id));
            }
        }
    }
}
