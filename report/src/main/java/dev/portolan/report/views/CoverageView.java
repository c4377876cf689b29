package dev.portolan.report.views;

import static java.util.Objects.requireNonNull;

import dev.portolan.protocol.url.Url;
import dev.portolan.report.model.Block;
import dev.portolan.report.model.Figure;
import dev.portolan.report.model.Format;
import dev.portolan.report.model.Rows;
import dev.portolan.report.model.Table;
import dev.portolan.report.model.View;
import dev.portolan.report.site.Site;
import dev.portolan.report.traffic.AddressHits;
import dev.portolan.report.traffic.Family;
import dev.portolan.report.traffic.LogCounts;
import dev.portolan.report.traffic.Visits;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Where the sitemap, the links and the visits disagree. */
final class CoverageView {
    private CoverageView() {}

    static View of(Survey survey) {
        List<Figure> figures = new ArrayList<>();
        List<Block> blocks = new ArrayList<>();
        survey.logs()
                .span()
                .ifPresentOrElse(
                        span -> addCrawlers(survey, span, figures, blocks),
                        () -> blocks.add(Survey.noLogs(
                                "which listed pages Googlebot has missed, and where it wastes its visits")));
        if (survey.links().isEmpty()) {
            blocks.add(survey.noPages("Links, and so orphans,"));
        } else {
            Table orphans = survey.table(
                            "orphans", "Listed, but not linked", survey.links().orphans())
                    .note(
                            survey.links().isWhole()
                                    ? "No page that was read links to these orphans."
                                    : "Not every page was read, and one that was not may link to these.")
                    .whenEmpty("Every listed page has a link to it.")
                    .text("title", "Title", survey.site()::title)
                    .column("foundAt", "Found at", Format.ADDRESS, survey.site()::foundAt)
                    .build();
            figures.add(Figure.count("orphans", "Orphans", orphans.rows().size()));
            blocks.add(orphans);
        }
        survey.visits().forEach(visits -> addPeople(survey.site(), visits, blocks));
        if (survey.logs().span().isPresent()) {
            blocks.add(0, new Block.Figures(figures));
        }
        return new View(
                "coverage",
                "Coverage",
                "The sitemap, the site's links, and the visits of crawlers and people, side by side.",
                blocks);
    }

    private static void addCrawlers(Survey survey, LogCounts.Span span, List<Figure> figures, List<Block> blocks) {
        Site site = survey.site();
        LogCounts logs = survey.logs();
        Table unvisited = survey.table(
                        "never-visited",
                        "Listed, but never visited by Googlebot",
                        site.listed().filter(id -> logs.lastVisit(id) == null))
                .note("As far as the logs show, which cover " + span + ".")
                .whenEmpty("Googlebot has asked for every listed page.")
                .text("title", "Title", site::title)
                .column("changed", "Changed (UTC)", Format.TIME, site::changedAt)
                .column("rank", "PageRank", Format.PERCENT, survey.links()::rank)
                .build();
        Table unlisted = Table.of("visited-not-listed", "Visited by Googlebot, but not listed", logs.unlisted())
                .note("Pages that answered Googlebot. Link to those that belong in search, and close the others to it.")
                .url("Page", AddressHits::address)
                .count("hits", "Hits", page -> page.hits().of(Family.GOOGLEBOT))
                .text("detail", "Why", page -> standingOf(site, requireNonNull(page.url())))
                .build();
        Table stale = survey.table(
                        "changed-since-visit",
                        "Changed since Googlebot last came",
                        site.listed().filter(id -> {
                            Instant visit = logs.lastVisit(id);
                            Instant change = site.changedAt(id);
                            return visit != null && change != null && change.isAfter(visit);
                        }))
                .note("Unless it came after the logs end, Google still has an older version of these.")
                .column("changed", "Changed (UTC)", Format.TIME, site::changedAt)
                .column("visited", "Last visit", Format.TIME, logs::lastVisit)
                .build();
        Table wasted = Table.of("wasted-hits", "Hits wasted on errors and redirects", logs.wasted())
                .note("By all search and AI crawlers.")
                .url("Address", AddressHits::address)
                .column("hits", "Wasted hits", Format.AMOUNT, AddressHits::wasted)
                .column("status", "Status", Format.STATUS, AddressHits::wastedStatus)
                .build();
        long listed = site.listed().count();
        figures.add(Figure.of(
                "visited",
                "Visited by Googlebot",
                Format.PERCENT,
                listed == 0 ? null : 1 - (double) unvisited.rows().size() / listed));
        figures.add(Figure.count(
                "visitedNotListed", "Visited, not listed", unlisted.rows().size()));
        figures.add(Figure.count(
                "changedSinceVisit", "Changed since the visit", stale.rows().size()));
        figures.add(Figure.of(
                "wasted",
                "Crawler hits wasted",
                Format.PERCENT,
                logs.crawlerHits() == 0 ? null : (double) logs.wastedHits() / logs.crawlerHits()));
        blocks.addAll(List.of(unvisited, unlisted, stale, wasted));
    }

    private static void addPeople(Site site, Visits visits, List<Block> blocks) {
        String counter = visits.counter();
        Rows<Visits.OfPage> pages = visits.pages();
        blocks.add(Block.Figures.of(
                Figure.count(counter + "Visits", "People's visits, from the " + counter, visits.total()),
                Figure.count(counter + "Pages", "Pages that they saw", pages.size())));
        blocks.add(Table.of(counter + "-visit-days", "Visits by day, from the " + counter, Rows.of(visits.byDay()))
                .column("day", "Day", Format.TIME, Map.Entry::getKey)
                .count("visits", "Visits", Map.Entry::getValue)
                .chart());
        blocks.add(Table.of(counter + "-visits", "Visited by people, from the " + counter, pages)
                .url("Page", Visits.OfPage::url)
                .column("visits", "Visits", Format.AMOUNT, Visits.OfPage::visits)
                .column("last", "Last (UTC)", Format.TIME, Visits.OfPage::last)
                .text("detail", "Verdict", page -> standingOf(site, page.url()))
                .build());
    }

    private static String standingOf(Site site, Url url) {
        int id = site.find(url);
        return id == Site.NONE ? "was not found by any source" : site.describe(id);
    }
}
