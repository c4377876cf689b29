package dev.portolan.report.views;

import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.source.visits.DailyHits;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.advice.Adviser;
import dev.portolan.report.advice.Topic;
import dev.portolan.report.links.CheckedLinks;
import dev.portolan.report.model.Advice;
import dev.portolan.report.model.Block;
import dev.portolan.report.model.Report;
import dev.portolan.report.model.Table;
import dev.portolan.report.model.View;
import dev.portolan.report.site.BrokenLinks;
import dev.portolan.report.site.LinkMap;
import dev.portolan.report.site.Page;
import dev.portolan.report.site.Redirects;
import dev.portolan.report.site.Site;
import dev.portolan.report.site.Spool;
import dev.portolan.report.traffic.LogCounts;
import dev.portolan.report.traffic.Searches;
import dev.portolan.report.traffic.Visits;
import dev.portolan.report.words.Keywords;
import dev.portolan.search.queries.QueryHistory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * All that was found in a site's state, from which the views are laid out.
 *
 * @param site its addresses
 * @param builds its recent published builds, the newest first
 * @param links how its pages link to each other
 * @param broken the links that do not work
 * @param checked what the build checked beyond its pages
 * @param redirects the chains and loops
 * @param keywords its words
 * @param logs its log counts
 * @param visits people's visits, as the logs and the beacon each counted them
 * @param searches its searches, if any are held
 * @param advice what to mend
 */
public record Survey(
        Site site,
        List<Build> builds,
        LinkMap links,
        BrokenLinks broken,
        CheckedLinks checked,
        Redirects redirects,
        Keywords keywords,
        LogCounts logs,
        List<Visits> visits,
        Optional<Searches> searches,
        List<Advice> advice) {
    private static final int BUILDS_SHOWN = 60;

    /** Reads every stored page once. The rows of the result are made from the spool and the state as they are read. */
    public static Survey of(SiteState state, Build build, Spool spool, Path scratch) throws IOException {
        Site site = new Site(state, build, spool);
        // An update looks at neither links nor robots.txt, so what the build before it found still holds.
        Build full = state.builds().lastFull().orElse(build);
        CheckedLinks checked = CheckedLinks.of(state.database(), full);
        try (LinkMap links = new LinkMap(site, spool, scratch);
                Keywords keywords = new Keywords(site)) {
            BrokenLinks broken = new BrokenLinks(site, links, checked.faults(), spool);
            Adviser adviser = new Adviser(site, links, spool);
            Page.forEach(site, page -> {
                links.add(page);
                // A catch-all's relative links lead only to more of itself, and a copy's are its original's.
                SkipReason reason = site.reason(page.id());
                if (reason != SkipReason.DUPLICATE && reason != SkipReason.REDIRECT && reason != SkipReason.SOFT_404) {
                    adviser.add(page, broken.add(page));
                }
                if (site.isListed(page.id())) {
                    keywords.add(page);
                }
            });
            links.finish();
            keywords.finish();
            Optional<Searches> searches = Searches.of(QueryHistory.of(state), spool);
            searches.map(held -> held.seldomClicked(site))
                    .ifPresent(pages -> adviser.advise(
                            Topic.LOW_CLICK_RATE,
                            pages.keySet().stream().mapToInt(id -> id),
                            id -> pages.getOrDefault(id, "")));
            if (state.builds().sawRobotsWithoutSitemap(full)) {
                adviser.adviseOnRobots();
            }
            Redirects redirects = new Redirects(site);
            return new Survey(
                    site,
                    state.builds().recentlyPublished(BUILDS_SHOWN),
                    links,
                    broken,
                    checked,
                    redirects,
                    keywords,
                    new LogCounts(site, new DailyHits(state.database()), spool),
                    Visits.in(state, site, spool),
                    searches,
                    adviser.finish(redirects));
        }
    }

    public Report toReport() {
        List<View> views = List.of(
                OverviewView.of(this),
                ErrorsView.of(this),
                PageRankView.of(this),
                KeywordsView.of(this),
                BotsView.of(this),
                QueriesView.of(this),
                CoverageView.of(this),
                AdviceView.of(this));
        return new Report(site.build(), views, broken.mostLinkedFirst(), advice);
    }

    Block.Notice noPages(String lacking) {
        Url base = site.build().baseUrl();
        return Block.Notice.of(
                "The last build read no page",
                lacking + " come from the pages themselves. Crawl the site, or scan its folder:",
                "portolan build " + base,
                "portolan build FOLDER --base-url " + base);
    }

    static Block.Notice noLogs(String what) {
        return Block.Notice.of(
                "No access logs yet",
                "Add the server's logs to see " + what
                        + ". Rotated and compressed files are fine, and no line counts twice:",
                "portolan report --log /var/log/nginx/access.log* --out report.html");
    }

    /** Starts a table of the site's addresses, the most important first. */
    Table.Builder<Integer> table(String id, String title, IntStream ids) {
        return Table.of(id, title, links.byImportance(ids)).url("Page", site::address);
    }
}
