package dev.portolan.report.views;

import dev.portolan.builder.rules.SkipReason;
import dev.portolan.report.links.CheckedLinks;
import dev.portolan.report.links.LinkFault;
import dev.portolan.report.model.Block;
import dev.portolan.report.model.BrokenLink;
import dev.portolan.report.model.Figure;
import dev.portolan.report.model.Format;
import dev.portolan.report.model.Rows;
import dev.portolan.report.model.Table;
import dev.portolan.report.model.View;
import dev.portolan.report.site.LinkMap;
import dev.portolan.report.site.Order;
import dev.portolan.report.site.Route;
import dev.portolan.report.site.Site;
import dev.portolan.report.traffic.AddressHits;
import dev.portolan.report.traffic.LogCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What does not work: in the build, in a link check, and in the logs. */
final class ErrorsView {
    private ErrorsView() {}

    static View of(Survey survey) {
        Site site = survey.site();
        LinkMap links = survey.links();
        Rows<BrokenLink> broken = survey.broken().mostLinkedFirst();
        Table failing = problems(
                        survey, "server-errors", "Server errors", site.ids().filter(site::isFailing))
                .whenEmpty("Every page answered.")
                .build();
        Table chains = Table.of(
                        "redirect-chains",
                        "Redirect chains and loops",
                        Rows.of(IntStream.concat(
                                                survey.redirects().endless(),
                                                survey.redirects().chains())
                                        .toArray())
                                .map(site::route))
                .whenEmpty("No redirect leads to another.")
                .url("Start", route -> site.url(route.start()))
                .column("kind", "Kind", Format.CODE, route -> route.loops() ? "loop" : "chain")
                .count("redirects", "Redirects", Route::redirects)
                .text("route", "Route", route -> route.describe(site))
                .build();
        Table soft = problems(survey, "soft-404s", "Soft 404s", site.skippedAs(SkipReason.SOFT_404))
                .note("Pages that answer 200 but only say that nothing is there.")
                .build();
        Table traps = problems(survey, "traps", "Traps", site.skippedAs(SkipReason.TRAP))
                .note("Addresses in a set that has no end, such as a calendar or a filter.")
                .build();
        List<Block> blocks = new ArrayList<>();
        if (links.isEmpty()) {
            blocks.add(survey.noPages("Broken links and redirects"));
        } else {
            blocks.add(Block.Figures.of(
                    Figure.faults("brokenLinks", "Broken links", broken.size()),
                    Figure.faults(
                            "serverErrors", "Server errors", failing.rows().size()),
                    Figure.faults(
                            "redirectChains", "Chains and loops", chains.rows().size()),
                    Figure.count("soft404s", "Soft 404s", soft.rows().size()),
                    Figure.faults("traps", "Addresses in traps", traps.rows().size())));
            addBrokenLinks(survey, broken, blocks);
        }
        Stream.of(
                        problems(
                                        survey,
                                        "not-found",
                                        "Pages not found",
                                        site.skippedAs(SkipReason.NOT_FOUND).filter(id -> !site.isOwnOutput(id)))
                                .note("Whether a link, a list or the last sitemap named them.")
                                .build(),
                        failing,
                        chains,
                        soft,
                        traps)
                .filter(table -> !links.isEmpty() || table.rows().size() > 0)
                .forEach(blocks::add);
        blocks.add(survey.logs()
                .span()
                .<Block>map(span -> missed(survey.logs(), span))
                .orElseGet(() -> Survey.noLogs("the 404s that visitors and bots met")));
        return new View("errors", "Errors", "Broken links, pages not found, and whatever else ends a visit.", blocks);
    }

    private static void addBrokenLinks(Survey survey, Rows<BrokenLink> broken, List<Block> blocks) {
        CheckedLinks checked = survey.checked();
        blocks.add(Table.of("broken-links", "Broken links", broken)
                .note((checked.internal()
                                ? "Files and fragments were checked too. "
                                : "To check images, scripts, stylesheets and fragments too, build with --check-links. ")
                        + (checked.external()
                                ? "Links to other sites were checked."
                                : "For links to other sites, build with --check-external."))
                .whenEmpty("No broken link was found.")
                .url("Address", BrokenLink::address)
                .column("status", "Status", Format.STATUS, BrokenLink::status)
                .text("problem", "Problem", BrokenLink::problem)
                .count("pages", "Linking pages", link -> link.linkedFrom().size())
                .build());
        blocks.add(Table.of(
                        "broken-link-sources",
                        "Where they are linked",
                        survey.broken().each())
                .note("Each page with the text of its link. Links that few pages have come first.")
                .url("Broken address", link -> link.getKey().address())
                .column(
                        "page",
                        "Linked from",
                        Format.ADDRESS,
                        link -> link.getValue().page())
                .text("text", "Link text", link -> link.getValue().text())
                .build());
        if (checked.internal() || checked.external()) {
            blocks.add(Table.of(
                            "unjudged-links",
                            "Links that could not be judged",
                            Rows.of(checked.faults().stream()
                                    .filter(fault -> !fault.broken())
                                    .toList()))
                    .note("They may well work in a browser.")
                    .url("Address", LinkFault::asCell)
                    .text("problem", "Problem", LinkFault::problem)
                    .build());
        }
    }

    private static Table.Builder<Integer> problems(Survey survey, String id, String title, IntStream ids) {
        Site site = survey.site();
        return Table.of(id, title, Rows.of(Order.byScore(ids, survey.links()::linkCount)))
                .url("Address", site::address)
                .text("problem", "Problem", site::describe)
                .count("pages", "Linking pages", survey.links()::linkCount)
                .column("foundAt", "Found at", Format.ADDRESS, site::foundAt);
    }

    private static Table missed(LogCounts logs, LogCounts.Span span) {
        return Table.of("logged-404s", "404s in the logs", logs.missed())
                .note("What visitors and bots asked for and did not get, " + span
                        + ". A redirect wins back those that had a page once.")
                .url("Address", AddressHits::address)
                .count("visitors", "Visitors", AddressHits::missedByPeople)
                .count("crawlers", "Crawlers", AddressHits::missedByCrawlers)
                .count("otherBots", "Other bots", AddressHits::missedByOthers)
                .column("last", "Last (UTC)", Format.TIME, AddressHits::lastMissed)
                .build();
    }
}
