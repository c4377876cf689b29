package dev.portolan.benchmarks.jobs;

import dev.portolan.benchmarks.inputs.Lists;
import dev.portolan.benchmarks.inputs.MadeUpSite;
import dev.portolan.benchmarks.inputs.Pages;
import dev.portolan.benchmarks.race.Bench;
import dev.portolan.benchmarks.race.Contender;
import dev.portolan.benchmarks.race.Counts;
import dev.portolan.benchmarks.race.Timing;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the other commands and shapes of input once each at three sizes, to find what grows faster than its input. */
public final class Growth {
    /** Ten times the input may cost twelve times the time. */
    private static final double GOAL = 12;

    private final Bench bench;
    private final Map<String, List<Timing>> timings = new LinkedHashMap<>();

    private Growth(Bench bench) {
        this.bench = bench;
    }

    public static void tenfold(Bench bench) throws IOException, InterruptedException {
        Growth growth = new Growth(bench);
        for (int scale = 1; scale <= 100; scale *= 10) {
            growth.lists(10_000 * scale);
            growth.heavyEntries(2000 * scale);
            growth.site(1000 * scale);
            growth.run(
                    "Gzipped log (60,000 to 6,000,000 lines)",
                    Logs.building(bench, Lists.log(bench, 60_000 * scale, ".log.gz")),
                    bench.emptyFolder("growth"));
        }
        growth.timings.forEach((job, runs) -> bench.table().printGrowth(job, runs, GOAL));
    }

    private void lists(int urls) throws IOException, InterruptedException {
        Path home = bench.emptyFolder("growth");
        Path list = Lists.tsv(bench, urls);
        run(
                "`build --html --text --gzip` (10,000 to 1,000,000 URLs)",
                bench.build(urls, list, "--html", "--text", "--gzip"),
                home);
        run("`build` again", bench.build(urls, list, "--html", "--text", "--gzip"), home);
        run(
                "`explain`",
                bench.portolan("explain", new Pages(bench.seed()).url(urls / 2), "--state", "state", "--json")
                        .giving(1, Counts.lines("\"listed\":true")),
                home);
        run(
                "`diff`",
                bench.portolan("diff", Lists.sitemap(bench, urls / 2).resolve("sitemap.xml"), "out/sitemap.xml")
                        .orExitingWith(1)
                        .giving(urls / 2, Counts.lines("^\\+ ")),
                home);
        run(
                "`build` of long Cyrillic URLs",
                bench.build(urls, Lists.cyrillic(bench, urls)),
                bench.emptyFolder("growth"));
    }

    private void heavyEntries(int urls) throws IOException, InterruptedException {
        Path home = bench.emptyFolder("growth");
        Path sitemap = home.resolve("out/sitemap.xml");
        run(
                "`build` from JSON with images and alternates (2,000 to 200,000 URLs)",
                bench.build(urls, Lists.heavyJson(bench, urls)),
                home);
        run("`check` of those", Reading.checking(bench, sitemap, urls), home);
        run("`list` of those", Reading.listing(bench, sitemap, urls), home);
    }

    private void site(int pages) throws IOException, InterruptedException {
        Path home = bench.emptyFolder("growth");
        try (MadeUpSite site = new MadeUpSite(bench.seed(), pages, Duration.ZERO)) {
            run(
                    "Crawl of small pages (1,000 to 100,000)",
                    bench.build(pages, site.address(), "--concurrency", 16),
                    home);
        }
        run("`report` on those", reporting(bench, pages), home);
    }

    static Contender reporting(Bench bench, int pages) {
        return bench.portolan("report", "--state", "state", "--out", "report.html", "--json")
                .giving(pages, Counts.number(Contender.OUTPUT, "\"listed\":([0-9]+)"));
    }

    private void run(String job, Contender ours, Path home) throws IOException, InterruptedException {
        timings.computeIfAbsent(job, first -> new ArrayList<>()).add(ours.run(home));
    }
}
