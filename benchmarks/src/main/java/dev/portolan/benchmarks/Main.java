package dev.portolan.benchmarks;

import dev.portolan.benchmarks.jobs.Beacon;
import dev.portolan.benchmarks.jobs.Crawls;
import dev.portolan.benchmarks.jobs.Folders;
import dev.portolan.benchmarks.jobs.Growth;
import dev.portolan.benchmarks.jobs.Logs;
import dev.portolan.benchmarks.jobs.Memory;
import dev.portolan.benchmarks.jobs.Reading;
import dev.portolan.benchmarks.jobs.Writing;
import dev.portolan.benchmarks.loops.InnerLoops;
import dev.portolan.benchmarks.race.Bench;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmarks' command line. */
@Command(name = "benchmarks/run", description = "Time Portolan beside its peers.")
public final class Main implements Callable<Integer> {
    enum Name {
        CRAWL(Crawls::realSite),
        SLOW(Crawls::slowLink),
        FOLDER(Folders::realSite),
        WRITE(Writing::fromJava),
        BUILD(Writing::fromList),
        READ(Reading::list),
        CHECK(Reading::check),
        LOG(Logs::combined),
        BEACON(Beacon::underLoad),
        SMALL(Folders::smallJobs),
        MEMORY(Memory::caps),
        GROWTH(Growth::tenfold),
        LOOPS(Main::loops);

        @SuppressWarnings("ImmutableEnumChecker") // Each is a reference to a static method.
        private final Job job;

        Name(Job job) {
            this.job = job;
        }
    }

    private interface Job {
        void run(Bench bench) throws Exception;
    }

    @Parameters(paramLabel = "JOB", description = "Any of ${COMPLETION-CANDIDATES}. By default, those up to SMALL.")
    private List<Name> names = List.copyOf(EnumSet.range(Name.CRAWL, Name.SMALL));

    @Option(names = "--rounds", paramLabel = "N", description = "How often each runs (default: ${DEFAULT-VALUE}).")
    private int rounds = 5;

    @Option(names = "--seed", paramLabel = "N", description = "Seeds the inputs (default: ${DEFAULT-VALUE}).")
    private long seed = 1;

    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr().println("error: " + failure);
                    return 1;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Bench bench = new Bench(Path.of(System.getProperty("portolan.root")), seed, Math.max(1, rounds));
        for (Name name : names) {
            name.job.run(bench);
        }
        return 0;
    }

    private static void loops(Bench bench) throws RunnerException {
        new Runner(new OptionsBuilder()
                        .include(InnerLoops.class.getName())
                        .param("seed", Long.toString(bench.seed()))
                        .build())
                .run();
    }
}
