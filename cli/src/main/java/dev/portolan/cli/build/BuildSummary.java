package dev.portolan.cli.build;

import static dev.portolan.report.render.Values.count;
import static java.util.Objects.requireNonNull;

import dev.portolan.builder.pipeline.BuildResult;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.Counts;
import dev.portolan.protocol.write.PublishedFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A build's result, for people and as JSON. */
final class BuildSummary {
    private static final int FILES_SHOWN = 6;
    private static final int CHANGES_SHOWN = 20;

    private final BuildResult result;
    private final Build build;
    private final Counts counts;
    private final BuildSettings settings;
    private final boolean uploaded;

    BuildSummary(BuildResult result, BuildSettings settings, boolean uploaded) {
        this.uploaded = uploaded;
        this.result = result;
        this.build = result.build();
        this.counts = build.counts();
        this.settings = settings;
    }

    Map<String, Object> toJson() {
        Map<String, Long> skipped = new LinkedHashMap<>();
        counts.skipped().forEach((reason, count) -> skipped.put(reason.code(), count));
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("listed", counts.listed());
        json.put("skipped", skipped);
        json.put("files", build.files().stream().map(PublishedFile::name).toList());
        json.put("added", counts.added());
        json.put("changed", counts.changed());
        json.put("removed", counts.removed());
        json.put("published", build.published());
        json.put("out", build.out());
        json.put("sitemap", build.sitemapUrl());
        if (result.refusal() != null) {
            json.put("error", result.refusal());
        }
        if (settings.has(Option.DRY_RUN) || result.refusal() != null) {
            json.put("examples", result.changes().toJson());
        }
        return json;
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add((build.published() ? "Listed " : "Would list ") + count(counts.listed(), "URL") + " of "
                + build.baseUrl() + changes());
        if (counts.skippedTotal() > 0) {
            lines.add("Skipped " + count(counts.skippedTotal()) + ":");
            counts.skipped().forEach((reason, count) -> lines.add(skipLine(reason, count)));
        }
        if (settings.has(Option.DRY_RUN)) {
            addExamples(lines, "Added", counts.added(), result.changes().added());
            addExamples(lines, "Changed", counts.changed(), result.changes().changed());
            addExamples(
                    lines,
                    "Removed",
                    counts.removed(),
                    result.changes().removed().stream()
                            .map(gone ->
                                    gone.url() + " (" + gone.skip().reason().code() + ")")
                            .toList());
        }
        if (result.refusal() == null) {
            addFiles(lines);
            lines.add("");
            addNextSteps(lines);
        }
        return lines;
    }

    private String changes() {
        if (counts.added() == counts.listed() && counts.removed() == 0) {
            return counts.listed() == 0 ? "" : " (all added)";
        }
        return " (" + count(counts.added()) + " added, " + count(counts.changed()) + " changed, "
                + count(counts.removed()) + " removed)";
    }

    private String skipLine(SkipReason reason, long count) {
        String example = requireNonNull(result.examples().get(reason)).url();
        String path = example.startsWith(build.baseUrl().origin() + "/")
                ? example.substring(build.baseUrl().origin().length())
                : example;
        return String.format(
                Locale.ROOT,
                "%,9d  %-14s %s, such as %s",
                count,
                reason.code(),
                reason.meaning(),
                path.length() > 60 ? path.substring(0, 57) + "..." : path);
    }

    private static void addExamples(List<String> lines, String heading, long count, List<String> examples) {
        if (count > 0) {
            lines.add(heading + ":");
            examples.stream().limit(CHANGES_SHOWN).forEach(example -> lines.add("  " + example));
            if (count > CHANGES_SHOWN) {
                lines.add("  and " + count(count - CHANGES_SHOWN) + " more");
            }
        }
    }

    private void addFiles(List<String> lines) {
        List<PublishedFile> files = new ArrayList<>(build.files());
        long changed = files.stream().filter(PublishedFile::changed).count();
        Collections.rotate(files, 1);
        lines.add((changed == 0
                        ? "Nothing to write"
                        : (build.published() ? "Wrote " : "Would write ") + count(changed, "file"))
                + " in " + build.out() + ":");
        files.stream()
                .limit(FILES_SHOWN)
                .forEach(file -> lines.add(String.format(
                        Locale.ROOT,
                        "  %-34s %,12d bytes%s",
                        file.name(),
                        file.bytes(),
                        file.changed() ? "" : ", unchanged")));
        if (files.size() > FILES_SHOWN) {
            lines.add("  and " + (files.size() - FILES_SHOWN) + " more");
        }
    }

    private void addNextSteps(List<String> lines) {
        if (!build.published()) {
            lines.add("This was a dry run: nothing was altered.");
            return;
        }
        lines.add(
                uploaded
                        ? "Next: tell the search engines with 'portolan submit'"
                                + (result.namedInRobots() ? "." : ", and add this line to robots.txt:")
                        : "Next: serve "
                                + (settings.has(Option.ROBOTS) && result.namedInRobots()
                                        ? "these files and robots.txt"
                                        : "these files")
                                + " at " + build.sitemapUrl().folder()
                                + (result.namedInRobots()
                                        ? " (robots.txt names the sitemap)."
                                        : " and add this line to robots.txt"
                                                + (settings.has(Option.ROBOTS) ? ":" : ", or use --robots:")));
        if (!result.namedInRobots()) {
            lines.add("  Sitemap: " + build.sitemapUrl());
        }
        lines.add("To see why a page is in or out: portolan explain URL"
                + (settings.state() == null ? "" : " --state " + settings.state()));
    }
}
