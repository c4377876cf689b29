package dev.portolan.console.work;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.input.Input;
import dev.portolan.builder.output.Addon;
import dev.portolan.builder.rules.PathFilter;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.beacon.BeaconVisits;
import dev.portolan.builder.source.cms.CmsSource;
import dev.portolan.builder.source.list.ListSource;
import dev.portolan.builder.source.list.RemoteSitemapSource;
import dev.portolan.builder.source.logs.LogVisits;
import dev.portolan.builder.source.visits.VisitRules;
import dev.portolan.builder.source.web.CrawlSource;
import dev.portolan.console.site.Setting;
import dev.portolan.console.site.Site;
import dev.portolan.console.site.SiteSettings;
import dev.portolan.console.site.Uploads;
import dev.portolan.report.links.LinkCheck;
import dev.portolan.search.publish.Publishing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns a site's settings into those of a build, its sources and its further steps. */
record BuildPlan(Services services, Site site) {
    private static final Map<Setting, Option> OPTIONS = Map.ofEntries(
            Map.entry(Setting.VERIFY, Option.VERIFY),
            Map.entry(Setting.IMAGES, Option.IMAGES),
            Map.entry(Setting.VIDEOS, Option.VIDEOS),
            Map.entry(Setting.NEWS, Option.NEWS),
            Map.entry(Setting.DOCUMENTS, Option.DOCUMENTS),
            Map.entry(Setting.GZIP, Option.GZIP),
            Map.entry(Setting.TEXT, Option.TEXT),
            Map.entry(Setting.HTML, Option.HTML));

    /** {@code rate} is the most requests a second, or 0 to adapt to the site. */
    BuildSettings settings(Path state, int rate) {
        SiteSettings chosen = site.settings();
        BuildSettings.Builder settings = BuildSettings.builder()
                .baseUrl(site.url())
                .location(site.sitemapUrl(services.url()))
                .out(services.data().published(site.id()))
                .state(state)
                .fetch(services.settings().fetch().withPace(0, rate))
                .filter(new PathFilter(chosen.lines(Setting.INCLUDE), chosen.lines(Setting.EXCLUDE)))
                .maxPages(chosen.number(Setting.MAX_PAGES, Integer.MAX_VALUE))
                .clock(services.settings().clock());
        OPTIONS.forEach((setting, option) -> {
            if (chosen.isOn(setting)) {
                settings.with(option);
            }
        });
        return settings.build();
    }

    List<Source> sources() throws IOException {
        SiteSettings chosen = site.settings();
        List<Source> sources = new ArrayList<>();
        if (chosen.isOn(Setting.CRAWL)) {
            sources.add(new CrawlSource(site.url().toString()));
        }
        for (Path file : Uploads.filesIn(services.data().lists(site.id()))) {
            sources.add(new ListSource(Input.of(file), chosen.tableOptions(), chosen.encoding()));
        }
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

    /** Returns the beacon's part in one build, if it is on. */
    Optional<BeaconVisits> beacon() {
        return site.settings().isOn(Setting.BEACON)
                ? Optional.of(new BeaconVisits(services.beacons().storeOf(site), site.url()))
                : Optional.empty();
    }

    Optional<LinkCheck> linkCheck() {
        Set<LinkCheck.Reach> reach = EnumSet.noneOf(LinkCheck.Reach.class);
        if (site.settings().isOn(Setting.CHECK_LINKS)) {
            reach.add(LinkCheck.Reach.INTERNAL);
        }
        if (site.settings().isOn(Setting.CHECK_EXTERNAL)) {
            reach.add(LinkCheck.Reach.EXTERNAL);
        }
        return reach.isEmpty() ? Optional.empty() : Optional.of(new LinkCheck(reach));
    }

    /** Returns the steps that builds and updates share, around the given ones. */
    List<Addon> addons(List<Addon> own) {
        List<Addon> addons = new ArrayList<>();
        if (site.settings().isOn(Setting.VISITS)) {
            addons.add(new LogVisits(List.of(), VisitRules.DEFAULTS));
        }
        addons.addAll(own);
        addons.add(new Publishing(false, Map.of(), null));
        return addons;
    }
}
