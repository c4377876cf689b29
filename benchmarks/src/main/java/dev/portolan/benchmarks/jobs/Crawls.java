package dev.portolan.benchmarks.jobs;

import dev.portolan.benchmarks.inputs.MadeUpSite;
import dev.portolan.benchmarks.inputs.RealSite;
import dev.portolan.benchmarks.race.Bench;
import dev.portolan.benchmarks.race.Bench.Peer;
import dev.portolan.benchmarks.race.Contender;
import java.io.IOException;
import java.time.Duration;

/** Crawls of a real site, and over a slow link. */
public final class Crawls {
    private static final int CONNECTIONS = 16;
    private static final int SLOW_PAGES = 2000;
    private static final Duration SLOW_ANSWER = Duration.ofMillis(50);

    private Crawls() {}

    public static void realSite(Bench bench) throws IOException, InterruptedException {
        int pages = RealSite.pages();
        try (RealSite site = new RealSite(bench)) {
            Contender ours = bench.build(pages, RealSite.PLAIN, "--concurrency", CONNECTIONS);
            Contender spider = Contender.of("spider-rs", "node")
                    .with(bench.peer("spider.js"), RealSite.PLAIN)
                    .giving(pages, RealSite::pagesPrinted);
            // Its status 8 tells of the site's broken links.
            Contender wget = Contender.of("wget2", "wget2")
                    .with(
                            "--delete-after",
                            "-r",
                            "-l",
                            0,
                            "--max-threads=" + CONNECTIONS,
                            "--no-hsts",
                            "--no-ocsp",
                            "--progress=none",
                            RealSite.PLAIN)
                    .orExitingWith(8)
                    .giving(pages, RealSite::pagesPrinted);
            bench.race("First crawl", ours, new Peer(spider, 1));
            bench.race("Crawl again, nothing changed", ours.repeated(), new Peer(spider, 3), new Peer(wget, 1));
            bench.alone(
                    "First crawl over HTTP/2, TLS and gzip",
                    bench.build(pages, RealSite.SECURE, "--concurrency", CONNECTIONS)
                            .withJavaOptions(site.trust()));
        }
    }

    public static void slowLink(Bench bench) throws IOException, InterruptedException {
        double[] rates = new double[bench.rounds()];
        try (MadeUpSite site = new MadeUpSite(bench.seed(), SLOW_PAGES, SLOW_ANSWER)) {
            for (int round = 0; round < rates.length; round++) {
                bench.build(SLOW_PAGES, site.address(), "--concurrency", CONNECTIONS)
                        .run(bench.emptyFolder("slow"));
                rates[round] = site.takeRate();
            }
        }
        double limit = CONNECTIONS * 1000.0 / SLOW_ANSWER.toMillis();
        bench.table().printRate("Crawl at 50 ms an answer", rates, "pages/s", 0.9 * limit);
    }
}
