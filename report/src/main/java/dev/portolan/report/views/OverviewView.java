package dev.portolan.report.views;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.Counts;
import dev.portolan.report.model.Advice;
import dev.portolan.report.model.Block;
import dev.portolan.report.model.Figure;
import dev.portolan.report.model.Format;
import dev.portolan.report.model.Rows;
import dev.portolan.report.model.Table;
import dev.portolan.report.model.View;
import dev.portolan.report.site.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The site in numbers, over time, and what to mend first. */
final class OverviewView {
    private static final int FIRST_FIXES = 5;

    private OverviewView() {}

    static View of(Survey survey) {
        Site site = survey.site();
        Counts counts = site.build().counts();
        long found = counts.listed() + counts.skippedTotal();
        List<Block> blocks = new ArrayList<>();
        if (!site.build().published()) {
            blocks.add(
                    Block.Notice.of(
                            "This build was refused",
                            "It published nothing, so the sitemap is still an earlier one. The report shows what the refused build found."));
        }
        blocks.add(Block.Figures.of(
                Figure.count("found", "Addresses found", found),
                Figure.count("listed", "Listed in the sitemap", counts.listed()),
                Figure.count("skipped", "Skipped", counts.skippedTotal()),
                survey.links().isEmpty()
                        ? Figure.of("brokenLinks", "Broken links", Format.COUNT, null)
                        : Figure.faults(
                                "brokenLinks",
                                "Broken links",
                                survey.broken().mostLinkedFirst().size())));
        blocks.add(new Block.AdviceList(
                "Fix first",
                survey.advice().stream()
                        .sorted(Comparator.comparing(Advice::severity))
                        .limit(FIRST_FIXES)
                        .toList(),
                true));
        List<Build> oldestFirst = new ArrayList<>(survey.builds());
        Collections.reverse(oldestFirst);
        if (oldestFirst.size() > 1) {
            blocks.add(Table.of("trend", "Listed and skipped, by build", Rows.of(oldestFirst))
                    .column("time", "Build", Format.TIME, Build::startedAt)
                    .count("listed", "Listed", build -> build.counts().listed())
                    .count("skipped", "Skipped", build -> build.counts().skippedTotal())
                    .chart());
        }
        blocks.add(Table.of(
                        "skipped-by-reason",
                        "Skipped, by reason",
                        Rows.of(List.copyOf(counts.skipped().entrySet())))
                .whenEmpty("Every address that was found is listed.")
                .column("reason", "Reason", Format.CODE, skip -> skip.getKey().code())
                .text("meaning", "These addresses", skip -> skip.getKey().meaning())
                .count("count", "Addresses", Map.Entry::getValue)
                .column(
                        "share",
                        "Of those skipped",
                        Format.SHARE,
                        skip -> (double) skip.getValue() / counts.skippedTotal())
                .build());
        blocks.add(Table.of("builds", "Builds", Rows.of(survey.builds()))
                .note(oldestFirst.size() > 1 ? "" : "The trend appears here from the second build on.")
                .whenEmpty("No build has been published.")
                .column("time", "Time (UTC)", Format.TIME, Build::startedAt)
                .count("listed", "Listed", build -> build.counts().listed())
                .count("skipped", "Skipped", build -> build.counts().skippedTotal())
                .count("added", "Added", build -> build.counts().added())
                .count("changed", "Changed", build -> build.counts().changed())
                .count("removed", "Removed", build -> build.counts().removed())
                .build());
        blocks.add(Table.of(
                        "skipped",
                        "Skipped addresses",
                        Rows.of(site.ids().filter(id -> !site.isListed(id)).toArray()))
                .url("Address", site::address)
                .column(
                        "reason",
                        "Reason",
                        Format.CODE,
                        id -> requireNonNull(site.reason(id)).code())
                .text("detail", "Why", site::describe)
                .column("foundAt", "Found at", Format.ADDRESS, site::foundAt)
                .build());
        return new View("overview", "Overview", "What was found, what the sitemap lists, and where to start.", blocks);
    }
}
