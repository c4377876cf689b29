package dev.portolan.benchmarks.jobs;

import dev.portolan.benchmarks.inputs.Lists;
import dev.portolan.benchmarks.inputs.MadeUpSite;
import dev.portolan.benchmarks.race.Bench;
import dev.portolan.benchmarks.race.Contender;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** Runs the largest jobs once each, in the heaps that they are promised to fit. */
public final class Memory {
    private static final int MILLION = 1_000_000;

    private Memory() {}

    public static void caps(Bench bench) throws IOException, InterruptedException {
        Path home = bench.emptyFolder("memory");
        int urls = 10 * MILLION;
        within(bench, home, "`build` from a list of 10,000,000 URLs", bench.build(urls, Lists.tsv(bench, urls)), 256);
        Path sitemap = home.resolve("out/sitemap.xml");
        within(bench, home, "`list` of those", Reading.listing(bench, sitemap, urls), 64);
        within(bench, home, "`check` of those", Reading.checking(bench, sitemap, urls), 64);

        home = bench.emptyFolder("memory");
        try (MadeUpSite site = new MadeUpSite(bench.seed(), MILLION, Duration.ZERO)) {
            within(
                    bench,
                    home,
                    "Crawl of 1,000,000 pages",
                    bench.build(MILLION, site.address(), "--concurrency", 16),
                    512);
        }
        within(bench, home, "`report` on those", Growth.reporting(bench, MILLION), 512);
    }

    private static void within(Bench bench, Path home, String job, Contender ours, int megabytes)
            throws IOException, InterruptedException {
        bench.table()
                .printWithin(job, ours.withJavaOptions("-Xmx" + megabytes + "m").run(home), megabytes);
    }
}
