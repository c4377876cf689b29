package dev.portolan.console.work;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.output.Addon;
import dev.portolan.builder.pipeline.BuildResult;
import dev.portolan.builder.pipeline.Pipeline;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.source.beacon.Baseline;
import dev.portolan.builder.source.beacon.BeaconVisits;
import dev.portolan.builder.source.beacon.CarriedOver;
import dev.portolan.builder.source.web.CrawlSource;
import dev.portolan.builder.state.PageStore;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.console.job.Job;
import dev.portolan.console.site.Setting;
import dev.portolan.console.site.Site;
import dev.portolan.console.store.DataFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Builds sitemaps: a site's as its settings say, and the quick tool's. */
public record Building(Services services, Listener listener) {
    public static final int QUICK_PAGES = 500;

    Job.End build(Site site) throws IOException {
        BuildPlan plan = new BuildPlan(services, site);
        Path interim = services.data().interim(site.id());
        Optional<BeaconVisits> beacon = plan.beacon();
        BuildResult result;
        try (Turn turn = Turn.take(services, site)) {
            // The first source is read once the sitemap that is replaced has been looked at.
            List<Source> sources = new ArrayList<>(List.<Source>of((settings, heard) -> context -> turn.pass()));
            sources.addAll(plan.sources());
            List<Addon> steps = new ArrayList<>();
            beacon.ifPresent(steps::add);
            plan.linkCheck().ifPresent(steps::add);
            steps.add(new Addon() {
                @Override
                public void inspect(List<Source.Opened> opened, List<PageStore> stores, SourceContext context)
                        throws IOException {
                    turn.retake();
                    if (beacon.isPresent()) {
                        try (Snapshot updated = Baseline.of(interim)) {
                            CarriedOver.addLatecomers(updated, beacon.get(), context);
                        }
                    }
                }
            });
            result = Pipeline.build(
                    plan.settings(
                            services.data().state(site.id()), site.settings().number(Setting.RATE, 0)),
                    sources,
                    plan.addons(steps),
                    listener);
            if (result.build().published()) {
                DataFolder.delete(interim);
            }
        }
        return finish(site, BuildEnds.of(result));
    }

    /** Publishes what a held build found and its owner saw, without reading the site again. */
    Job.End approve(Site site, String heldId) throws IOException {
        Job held = services.jobs()
                .find(heldId)
                .orElseThrow(() -> Failure.refused("That build is no longer on record. Build again."));
        Path state = services.data().state(site.id());
        Updating updating = new Updating(services, listener);
        BuildResult result;
        Turn turn = Turn.take(services, site);
        try (turn) {
            updating.takeBack(site);
            Baseline.approve(
                    state,
                    requireNonNull(held.result().get(BuildEnds.STARTED_AT).instant()));
            result = updating.run(site, state);
        }
        if (result.refusal() != null) {
            return Job.End.of(false, "Nothing was published, as the settings have changed since. Build again.");
        }
        return finish(site, BuildEnds.ofApproved(held, result.build().counts()));
    }

    private Job.End finish(Site site, Job.End end) {
        if (end.state() == Job.State.DONE) {
            new Telling(services, listener).queueIfDue(site, end);
        }
        try {
            Reporting.refresh(services.data(), site, listener);
        } catch (IOException | UncheckedIOException | Failure e) {
            // The sitemap is out, so the job must not read as cancelled or failed.
            listener.warn("The report was not finished, and is worked out again by itself.");
            services.workers().add(site, Job.Kind.REPORT, "");
        }
        return end;
    }

    Job.End quickly(Job job) throws IOException {
        Path state = services.data().job(job.id()).resolve("state");
        BuildSettings settings = BuildSettings.builder()
                .out(services.data().published(job.id()))
                .state(state)
                .fetch(services.settings().fetch())
                .maxPages(QUICK_PAGES)
                .clock(services.settings().clock())
                .build();
        try {
            return BuildEnds.of(Pipeline.build(settings, List.of(new CrawlSource(job.argument())), listener));
        } finally {
            DataFolder.delete(state);
        }
    }
}
