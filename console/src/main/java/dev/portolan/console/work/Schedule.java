package dev.portolan.console.work;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.beacon.BeaconView;
import dev.portolan.builder.source.beacon.Outcome;
import dev.portolan.console.job.Job;
import dev.portolan.console.job.Jobs;
import dev.portolan.console.site.Setting;
import dev.portolan.console.site.Site;
import dev.portolan.console.site.Sites;
import dev.portolan.search.engine.Engine;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Queues what is due. It goes by the record of jobs, so a restart loses nothing. */
public record Schedule(Services services, Listener log) {
    private static final Duration DAY = Duration.ofDays(1);

    /** The least time between a beacon's updates: for pages that have qualified, for checks of listed ones, and for priorities. */
    private static final Duration FOR_NEW_PAGES = Duration.ofSeconds(15);

    private static final Duration FOR_CHECKS = Duration.ofMinutes(10);
    private static final Duration FOR_PRIORITIES = Duration.ofHours(1);

    /** How long the next update waits after one that failed. */
    private static final Duration AFTER_FAILURE = Duration.ofMinutes(1);

    /** The report takes far longer than an update, so it follows the beacon at this distance. */
    private static final Duration FOR_REPORT = Duration.ofMinutes(15);

    public void tick() {
        try {
            new Sweeping(services).sweep();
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
            Instant lastHit = view.last(Outcome.COUNTED).orElse(Instant.EPOCH);
            last.ifPresent(update -> queueReport(site, update, lastHit));
            if (!view.due(false, 1).isEmpty()) {
                boolean failed =
                        last.filter(job -> job.state() == Job.State.FAILED).isPresent();
                queueAfter(failed ? AFTER_FAILURE : FOR_NEW_PAGES, last, site, Job.Kind.REFRESH, "");
            } else if (!view.due(true, 1).isEmpty()) {
                queueAfter(FOR_CHECKS, last, site, Job.Kind.REFRESH, "");
            } else if (isAfter(lastHit, last) && view.count(true) > 0) {
                // Pages that were just listed had only their first visits, so their order is soon out of date.
                boolean young = last.filter(job -> job.result().get("added").count() > 0)
                        .isPresent();
                queueAfter(young ? FOR_NEW_PAGES : FOR_PRIORITIES, last, site, Job.Kind.REFRESH, "");
            }
        } catch (Failure e) {
            log.warn("the beacon of site " + site.id() + " failed: " + e.getMessage());
        }
    }

    /** A report is queued only between updates, so that it holds every update that is older than itself. */
    private void queueReport(Site site, Job update, Instant lastHit) {
        Optional<Job> report = services.jobs().last(site.id(), Job.Kind.REPORT);
        boolean holdsUpdate = report.filter(job -> job.createdAt().isAfter(update.createdAt()))
                .isPresent();
        if (!update.isActive()
                && services.jobs().lastPublished(site.id()).isPresent()
                && (isAfter(lastHit, report) || !holdsUpdate)) {
            queueAfter(FOR_REPORT, report, site, Job.Kind.REPORT, "");
        }
    }

    private static boolean isAfter(Instant time, Optional<Job> job) {
        return time.isAfter(job.map(Job::createdAt).orElse(Instant.EPOCH));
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
}
