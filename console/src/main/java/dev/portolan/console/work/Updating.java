package dev.portolan.console.work;

import dev.portolan.builder.output.Addon;
import dev.portolan.builder.pipeline.BuildResult;
import dev.portolan.builder.pipeline.Pipeline;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.beacon.Baseline;
import dev.portolan.builder.source.beacon.BeaconVisits;
import dev.portolan.builder.source.beacon.CarriedOver;
import dev.portolan.console.job.Job;
import dev.portolan.console.site.Setting;
import dev.portolan.console.site.Site;
import dev.portolan.console.store.DataFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Takes the beacon's visits into the last sitemap, and asks no other source. While another job holds the site's state,
 * updates run in an interim one, from which the next job takes the sitemap back.
 */
record Updating(Services services, Listener listener) {
    /** An update's requests are spread over this time, but go at {@link #LEAST_RATE} a second if they are few. */
    private static final int FETCH_SECONDS = 10;

    private static final int LEAST_RATE = 5;

    Job.End update(Site site) throws IOException {
        if (!site.settings().isOn(Setting.BEACON)) {
            return Job.End.of(false, "The beacon is off.");
        }
        DataFolder data = services.data();
        BuildResult result;
        Turn turn = Turn.take(services, site);
        try (turn) {
            boolean busy = services.workers()
                    .isRunning(job -> job.siteId() == site.id() && job.kind().lane() == Job.Lane.STATE);
            if (busy) {
                Baseline.handOver(
                        data.state(site.id()),
                        data.interim(site.id()),
                        services.settings().clock());
            } else {
                takeBack(site);
            }
            result = run(site, busy ? data.interim(site.id()) : data.state(site.id()));
        }
        if (result.build().published()) {
            new Telling(services, listener).queueIfDue(site, BuildEnds.of(result));
            if (services.beacons().storeOf(site).isBehind()) {
                services.workers().add(site, Job.Kind.REFRESH, "");
            }
        }
        return BuildEnds.of(result);
    }

    /** Brings the site's own state up to date with the interim one. The caller must have the {@link Turn}. */
    void takeBack(Site site) throws IOException {
        Path interim = services.data().interim(site.id());
        Baseline.handOver(
                interim, services.data().state(site.id()), services.settings().clock());
        DataFolder.delete(interim);
    }

    /** Publishes a state's last verdicts again, with what visits add. The caller must have the {@link Turn}. */
    BuildResult run(Site site, Path state) throws IOException {
        BuildPlan plan = new BuildPlan(services, site);
        Optional<BeaconVisits> beacon = plan.beacon();
        CarriedOver rest =
                new CarriedOver(url -> beacon.isPresent() && beacon.get().isDue(url));
        int due = beacon.isPresent() ? services.beacons().storeOf(site).countDue() : 0;
        int rate = Math.min(
                Math.max(LEAST_RATE, due / FETCH_SECONDS), site.settings().number(Setting.RATE, Integer.MAX_VALUE));
        return Pipeline.build(
                plan.settings(state, rate),
                List.of(rest),
                plan.addons(
                        Stream.<Addon>concat(beacon.stream(), Stream.of(rest)).toList()),
                listener);
    }
}
