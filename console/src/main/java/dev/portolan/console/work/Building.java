package dev.portolan.console.work;

import dev.portolan.builder.decide.Changes;
import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.input.Input;
import dev.portolan.builder.output.Addon;
import dev.portolan.builder.pipeline.BuildResult;
import dev.portolan.builder.pipeline.Pipeline;
import dev.portolan.builder.rules.PathFilter;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.cms.CmsSource;
import dev.portolan.builder.source.list.ListSource;
import dev.portolan.builder.source.list.RemoteSitemapSource;
import dev.portolan.builder.source.logs.LogVisits;
import dev.portolan.builder.source.visits.BeaconVisits;
import dev.portolan.builder.source.visits.CarriedOver;
import dev.portolan.builder.source.visits.VisitRules;
import dev.portolan.builder.source.web.CrawlSource;
import dev.portolan.builder.state.Counts;
import dev.portolan.console.job.Job;
import dev.portolan.console.site.Setting;
import dev.portolan.console.site.Site;
import dev.portolan.console.site.SiteSettings;
import dev.portolan.console.site.Uploads;
import dev.portolan.console.store.DataFolder;
import dev.portolan.report.links.LinkCheck;
import dev.portolan.report.render.Values;
import dev.portolan.search.publish.Publishing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Builds sitemaps: a site's as its settings say, and the quick tool's. */
public record Building(Services services, Listener listener) {
    /** The argument of a build that may shrink the sitemap. */
    public static final String APPROVED = "approved";

    public static final int QUICK_PAGES = 500;

    /** The most requests a second that a beacon's update makes. */
    private static final int REFRESH_RATE = 5;

    private static final Map<Setting, Option> OPTIONS = Map.of(
            Setting.VERIFY,
            Option.VERIFY,
            Setting.IMAGES,
            Option.IMAGES,
            Setting.VIDEOS,
            Option.VIDEOS,
            Setting.NEWS,
            Option.NEWS,
            Setting.DOCUMENTS,
            Option.DOCUMENTS,
            Setting.GZIP,
            Option.GZIP,
            Setting.TEXT,
            Option.TEXT,
            Setting.HTML,
            Option.HTML);

    private BuildSettings.Builder settings(Site site, int rate) {
        SiteSettings chosen = site.settings();
        BuildSettings.Builder settings = BuildSettings.builder()
                .baseUrl(site.url())
                .location(site.sitemapUrl(services.url()))
                .out(services.data().published(site.id()))
                .state(services.data().state(site.id()))
                .fetch(services.settings().fetch().withPace(0, rate))
                .filter(new PathFilter(chosen.lines(Setting.INCLUDE), chosen.lines(Setting.EXCLUDE)))
                .maxPages(chosen.number(Setting.MAX_PAGES, Integer.MAX_VALUE))
                .clock(services.settings().clock());
        OPTIONS.forEach((setting, option) -> {
            if (chosen.isOn(setting)) {
                settings.with(option);
            }
        });
        return settings;
    }

    Job.End build(Site site, boolean approved) throws IOException {
        SiteSettings chosen = site.settings();
        BuildSettings.Builder settings = settings(site, chosen.number(Setting.RATE, 0));
        if (approved) {
            settings.with(Option.ALLOW_SHRINK);
        }
        List<Source> sources = sources(site);
        List<Addon> addons =
                addons(chosen, chosen.isOn(Setting.BEACON) ? List.of(beacon(site)) : List.of(), reach(chosen));
        return finish(site, Pipeline.build(settings.build(), sources, addons, listener), true);
    }

    /** Takes the beacon's visits into the last sitemap, and asks no other source. */
    Job.End refresh(Site site) throws IOException {
        SiteSettings chosen = site.settings();
        if (!chosen.isOn(Setting.BEACON)) {
            return Job.End.of(false, "The beacon is off.");
        }
        BeaconVisits beacon = beacon(site);
        CarriedOver rest = new CarriedOver(beacon);
        BuildResult result = Pipeline.build(
                settings(site, Math.min(REFRESH_RATE, chosen.number(Setting.RATE, REFRESH_RATE)))
                        .build(),
                List.of(rest),
                addons(chosen, List.of(beacon, rest), Set.of()),
                listener);
        Counts counts = result.build().counts();
        return finish(site, result, counts.added() + counts.changed() + counts.removed() > 0);
    }

    private BeaconVisits beacon(Site site) {
        return new BeaconVisits(services.beacons().storeOf(site), site.url());
    }

    private Job.End finish(Site site, BuildResult result, boolean report) {
        if (result.build().published()) {
            submitIfDue(site, result.build().counts());
        }
        Job.End end = endOf(result);
        try {
            if (report) {
                Reporting.refresh(services.data(), site, listener);
            }
        } catch (IOException | UncheckedIOException | Failure e) {
            // The sitemap is out, so the job must not read as cancelled or failed.
            listener.warn("The report was not finished, and still shows the build before.");
            Map<String, Object> marked = new TreeMap<>(end.result());
            marked.put("unfinished", true);
            return new Job.End(end.state(), end.message(), marked);
        }
        return end;
    }

    private List<Source> sources(Site site) throws IOException {
        SiteSettings chosen = site.settings();
        List<Source> sources = new ArrayList<>();
        if (chosen.isOn(Setting.CRAWL)) {
            sources.add(new CrawlSource(site.url().toString()));
        }
        Uploads.filesIn(services.data().lists(site.id())).forEach(file -> sources.add(new ListSource(Input.of(file))));
        chosen.lines(Setting.FEEDS).forEach(address -> sources.add(new RemoteSitemapSource(address)));
        if (!chosen.text(Setting.CMS).equals("off")) {
            sources.add(new CmsSource(
                    CmsSource.Kind.valueOf(chosen.text(Setting.CMS).toUpperCase(Locale.ROOT)), null));
        }
        if (sources.isEmpty() && !chosen.isOn(Setting.VISITS) && !chosen.isOn(Setting.BEACON)) {
            throw Failure.badInput(
                    "The site has no source of pages. Turn on crawling in its settings, or upload a list.");
        }
        return sources;
    }

    private static List<Addon> addons(SiteSettings chosen, List<Addon> beacon, Set<LinkCheck.Reach> reach) {
        List<Addon> addons = new ArrayList<>();
        if (chosen.isOn(Setting.VISITS)) {
            addons.add(new LogVisits(List.of(), VisitRules.DEFAULTS));
        }

        addons.addAll(beacon);
        if (!reach.isEmpty()) {
            addons.add(new LinkCheck(reach));
        }
        addons.add(new Publishing(false, Map.of(), null));
        return addons;
    }

    private static Set<LinkCheck.Reach> reach(SiteSettings chosen) {
        Set<LinkCheck.Reach> reach = EnumSet.noneOf(LinkCheck.Reach.class);
        if (chosen.isOn(Setting.CHECK_LINKS)) {
            reach.add(LinkCheck.Reach.INTERNAL);
        }
        if (chosen.isOn(Setting.CHECK_EXTERNAL)) {
            reach.add(LinkCheck.Reach.EXTERNAL);
        }
        return reach;
    }

    /** A submission that has not got through is due again, although this build changed nothing. */
    private void submitIfDue(Site site, Counts counts) {
        boolean due = counts.added() + counts.changed() + counts.removed() > 0
                || services.jobs()
                        .last(site.id(), Job.Kind.SUBMIT)
                        .filter(job -> job.state() == Job.State.DONE
                                && !job.result().get("pending").isTrue())
                        .isEmpty();
        if (due
                && site.settings().isOn(Setting.SUBMIT)
                && !services.connections().of(site).isEmpty()) {
            try {
                services.workers().add(site, Job.Kind.SUBMIT, "");
            } catch (Failure e) {
                listener.warn("The search engines were not told. " + e.getMessage());
            }
        }
    }

    Job.End quickly(Job job) throws IOException {
        Path folder = services.data().job(job.id());
        BuildSettings settings = BuildSettings.builder()
                .out(folder.resolve("published"))
                .state(folder.resolve("state"))
                .fetch(services.settings().fetch())
                .maxPages(QUICK_PAGES)
                .clock(services.settings().clock())
                .build();
        try {
            return endOf(Pipeline.build(settings, List.of(new CrawlSource(job.argument())), listener));
        } finally {
            DataFolder.delete(folder.resolve("state"));
        }
    }

    private static Job.End endOf(BuildResult result) {
        Counts counts = result.build().counts();
        Changes changes = result.changes();
        Map<String, Object> found = Map.of(
                "listed",
                counts.listed(),
                "skipped",
                counts.skippedTotal(),
                "added",
                counts.added(),
                "changed",
                counts.changed(),
                "removed",
                counts.removed(),
                "examples",
                Map.of(
                        "added",
                        changes.added(),
                        "changed",
                        changes.changed(),
                        "removed",
                        changes.removed().stream()
                                .map(gone -> Map.of(
                                        "url", gone.url(), "why", gone.skip().describe()))
                                .toList()));
        if (result.refusal() == null) {
            return new Job.End(
                    Job.State.DONE,
                    "Listed " + Values.count(counts.listed(), "URL") + ": " + Values.count(counts.added()) + " added, "
                            + Values.count(counts.changed()) + " changed, " + Values.count(counts.removed())
                            + " removed.",
                    found);
        }
        return counts.listed() == 0
                ? new Job.End(Job.State.FAILED, "Nothing was published, as " + result.refusal(), found)
                : new Job.End(
                        Job.State.HELD,
                        "Nothing was published, as the sitemap would shrink sharply, to "
                                + Values.count(counts.listed(), "URL") + ".",
                        found);
    }
}
