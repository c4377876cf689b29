package dev.portolan.benchmarks.jobs;

import dev.portolan.benchmarks.inputs.Lists;
import dev.portolan.benchmarks.programs.PortolanWrites;
import dev.portolan.benchmarks.programs.Sitemapgen4jWrites;
import dev.portolan.benchmarks.race.Bench;
import dev.portolan.benchmarks.race.Bench.Peer;
import dev.portolan.benchmarks.race.Contender;
import dev.portolan.benchmarks.race.Counts;
import java.io.IOException;
import java.nio.file.Path;

/** Writes two million URLs. */
public final class Writing {
    static final int URLS = 2_000_000;

    private Writing() {}

    public static void fromJava(Bench bench) throws IOException, InterruptedException {
        for (boolean gzip : new boolean[] {false, true}) {
            bench.race(
                    gzip ? "Write from Java, gzipped" : "Write from Java",
                    bench.java("Portolan", PortolanWrites.class, bench.seed(), URLS, gzip)
                            .giving(URLS, Counts.urlsIn("out")),
                    new Peer(sitemapgen4j(bench, bench.seed(), URLS, gzip), gzip ? 3 : 5));
        }
    }

    public static void fromList(Bench bench) throws IOException, InterruptedException {
        Path list = Lists.tsv(bench, URLS);
        bench.race("`build` from a list", bench.build(URLS, list), new Peer(sitemapgen4j(bench, list), 2));
    }

    private static Contender sitemapgen4j(Bench bench, Object... arguments) {
        return bench.java("sitemapgen4j", Sitemapgen4jWrites.class, arguments).giving(URLS, Counts.urlsIn("out"));
    }
}
