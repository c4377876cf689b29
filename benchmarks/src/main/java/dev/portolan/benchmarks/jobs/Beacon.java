package dev.portolan.benchmarks.jobs;

import dev.portolan.benchmarks.inputs.MadeUpSite;
import dev.portolan.benchmarks.race.Bench;
import dev.portolan.benchmarks.race.Contender;
import dev.portolan.benchmarks.race.Counts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;

/** Sends the beacon all the hits that wrk can make on the same cores, and checks that each was accounted for. */
public final class Beacon {
    private static final int SECONDS = 10;
    /** Hits are saved five times a second. */
    private static final Duration UNTIL_SAVED = Duration.ofSeconds(1);
    /** 60,000 visitors and 5,000 pages, of which a few are popular. */
    private static final String LOAD = """
            local hits, turn = {}, 0
            init = function(arguments)
              math.randomseed(tonumber(arguments[1]))
              for visitor = 1, 60000 do
                local page = arguments[2] .. "/page-" .. math.floor(5000 ^ math.random())
                hits[visitor] = wrk.format("POST", wrk.path .. "?u=" .. page, {
                  ["Content-Length"] = 0,
                  ["User-Agent"] = "Mozilla/5.0 (X11; Linux x86_64; rv:130.0) Gecko/20100101 Firefox/130.0",
                  ["X-Forwarded-For"] = "11.1." .. math.floor(visitor / 256) .. "." .. visitor % 256})
              end
            end
            request = function()
              turn = turn % #hits + 1
              return hits[turn]
            end
            """;

    private Beacon() {}

    public static void underLoad(Bench bench) throws IOException, InterruptedException {
        double[] rates = new double[bench.rounds()];
        for (int round = 0; round < rates.length; round++) {
            try (MadeUpSite site = new MadeUpSite(bench.seed(), 1, Duration.ZERO);
                    RunningConsole console = new RunningConsole(bench)) {
                console.signUp();
                console.api("/sites", "url", site.address());
                site.addToHome(console.find("\"metaTag\":\"(.*?>)\"", console.api("/sites/1"))
                        .replace("\\", ""));
                console.api("/sites/1/prove", "", "");
                console.api("/sites/1/beacon", "on", "true");
                rates[round] = measure(bench, site, console);
            }
        }
        bench.table().printRate("Beacon, just after its start", rates, "hits/s", 20_000);
    }

    private static double measure(Bench bench, MadeUpSite site, RunningConsole console)
            throws IOException, InterruptedException {
        Path home = bench.emptyFolder("wrk");
        Files.writeString(home.resolve("load.lua"), LOAD);
        String endpoint = console.find("(http://[0-9.:]+/beacon/[\\w-]+)", console.api("/sites/1/beacon"));
        Contender.of("wrk", "wrk")
                .with("-t1", "-c64", "-d" + SECONDS, "-s", "load.lua", endpoint, "--", bench.seed(), site.address())
                .giving(0, Counts.lines("Socket errors"))
                .run(home);
        Thread.sleep(UNTIL_SAVED.toMillis());
        long answered = Counts.number(Contender.OUTPUT, "([0-9]+) requests in").in(home);
        String state = console.api("/sites/1/beacon");
        long counted = Long.parseLong(console.find("\"hits\":([0-9]+)", state));
        long dropped = Pattern.compile("[0-9]+")
                .matcher(console.find("\"dropped\":\\{(.*?)}", state))
                .results()
                .mapToLong(number -> Long.parseLong(number.group()))
                .sum();
        if (counted + dropped < answered) {
            throw new IOException("the beacon answered " + answered + " hits, but accounts for " + (counted + dropped));
        }
        return (double) counted / SECONDS;
    }
}
