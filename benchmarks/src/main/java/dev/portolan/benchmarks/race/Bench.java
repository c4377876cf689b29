package dev.portolan.benchmarks.race;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Where the jobs find their programs and inputs, and run their races. */
public final class Bench {
    /**
     * A rival.
     *
     * @param contender its command
     * @param goal how many times as fast as it we mean to be
     */
    public record Peer(Contender contender, double goal) {}

    /** Writes a file or fills a folder. */
    public interface Maker {
        void make(Path target) throws IOException;
    }

    private final Path root;
    private final Path work;
    private final long seed;
    private final int rounds;
    private final Table table = new Table();

    public Bench(Path root, long seed, int rounds) {
        this.root = root;
        this.work = root.resolve("benchmarks/target");
        this.seed = seed;
        this.rounds = rounds;
    }

    public long seed() {
        return seed;
    }

    public int rounds() {
        return rounds;
    }

    public Table table() {
        return table;
    }

    /** Returns a file among the peers that come from npm. */
    public Path peer(String name) {
        return work.resolve("peers").resolve(name);
    }

    /** Returns the input of this name and seed, making it if no earlier run has. */
    public Path input(String name, Maker maker) throws IOException {
        Path input = Files.createDirectories(work.resolve("inputs-" + seed)).resolve(name);
        if (Files.notExists(input)) {
            Path unfinished = emptyFolder("making").resolve(name);
            maker.make(unfinished);
            Files.move(unfinished, input);
        }
        return input;
    }

    public Path emptyFolder(String name) throws IOException {
        Path folder = work.resolve("scratch").resolve(name);
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
        return Files.createDirectories(folder);
    }

    /** Returns our command line, through the launcher that users run. */
    public Contender portolan(Object... arguments) {
        return Contender.of("Portolan", root.resolve("portolan")).with(arguments);
    }

    /** Returns {@code portolan build}, publishing into "out" and keeping its state in "state". */
    public Contender build(int urls, Object... arguments) {
        return portolan("build")
                .with(arguments)
                .with("--out", "out", "--state", "state")
                .giving(urls, Counts.urlsIn("out"));
    }

    /** Returns a Java program, with the collector under which the Java peers are fastest. */
    public Contender java(String name, Class<?> main, Object... arguments) {
        return Contender.of(name, Path.of(System.getProperty("java.home"), "bin", "java"))
                .with("-XX:+UseSerialGC", "-cp", System.getProperty("java.class.path"), main.getName())
                .with(arguments);
    }

    /** Runs ours and the peers in turn, round after round, and prints a row for each peer. */
    public void race(String job, Contender ours, Peer... peers) throws IOException, InterruptedException {
        List<Contender> all = new ArrayList<>(List.of(ours));
        Stream.of(peers).map(Peer::contender).forEach(all::add);
        List<List<Timing>> timings = inTurn(all);
        for (int i = 0; i < peers.length; i++) {
            table.printRace(job, timings.get(0), peers[i].contender().name(), timings.get(i + 1), peers[i].goal());
        }
    }

    /** Runs a job that has neither a peer nor a goal, and prints its row. */
    public void alone(String job, Contender ours) throws IOException, InterruptedException {
        alone(job, ours, Double.POSITIVE_INFINITY);
    }

    /** Runs a job that has no peer, and prints its row. */
    public void alone(String job, Contender ours, double goalSeconds) throws IOException, InterruptedException {
        table.printAlone(job, inTurn(List.of(ours)).get(0), goalSeconds);
    }

    private List<List<Timing>> inTurn(List<Contender> contenders) throws IOException, InterruptedException {
        List<List<Timing>> timings = new ArrayList<>();
        List<Path> homes = new ArrayList<>();
        for (Contender contender : contenders) {
            timings.add(new ArrayList<>());
            homes.add(emptyFolder(contender.name()));
            if (contender.isRepeat()) {
                contender.run(homes.get(homes.size() - 1));
            }
        }
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < contenders.size(); i++) {
                Contender contender = contenders.get(i);
                timings.get(i).add(contender.run(contender.isRepeat() ? homes.get(i) : emptyFolder(contender.name())));
            }
        }
        return timings;
    }
}
