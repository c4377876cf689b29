package dev.portolan.benchmarks.jobs;

import dev.portolan.benchmarks.inputs.Lists;
import dev.portolan.benchmarks.inputs.Pages;
import dev.portolan.benchmarks.race.Bench;
import dev.portolan.benchmarks.race.Bench.Peer;
import dev.portolan.benchmarks.race.Contender;
import dev.portolan.benchmarks.race.Counts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Counts the visits in an access log of two million lines. */
public final class Logs {
    private static final int LINES = 2_000_000;
    private static final String OTHER_PANELS =
            "VISITORS REQUESTS_STATIC NOT_FOUND HOSTS OS BROWSERS VISIT_TIMES VIRTUAL_HOSTS REFERRERS REFERRING_SITES KEYPHRASES STATUS_CODES REMOTE_USER CACHE_STATUS GEO_LOCATION MIME_TYPE TLS_TYPE";

    private Logs() {}

    public static void combined(Bench bench) throws IOException, InterruptedException {
        Path log = Lists.log(bench, LINES, ".log");
        Contender peer = Contender.of("GoAccess", "goaccess")
                .with(log, "--log-format=COMBINED", "--no-progress", "-o", "report.json")
                .with(Stream.of(OTHER_PANELS.split(" "))
                        .map(panel -> "--ignore-panel=" + panel)
                        .toList())
                .giving(LINES, Counts.number("report.json", "\"valid_requests\": *([0-9]+)"));
        bench.race("Access log", building(bench, log), new Peer(peer, 5));
    }

    /** The logged site does not exist, so its pages cannot be fetched to confirm them. Nor does the peer fetch any. */
    static Contender building(Bench bench, Path log) {
        return bench.build(Lists.LOGGED_PAGES, "--base-url", Pages.BASE, "--no-verify", "--log", log);
    }
}
