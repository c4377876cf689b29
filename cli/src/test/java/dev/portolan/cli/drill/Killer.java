package dev.portolan.cli.drill;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BooleanSupplier;

/**
 * Kills processes at random moments. A run's stages differ a hundredfold in length, so the kills take them in turn,
 * each at a random share of the time that the stage last took. Where a kill fell is read from what the process left.
 */
final class Killer {
    private static final int KILLED = 128 + 9;
    private static final long LOOK_EVERY_NANOS = 100_000;

    /** A part of a run, with the sign that it has begun. */
    record Stage(String name, BooleanSupplier begun) {
        static Stage first(String name) {
            return new Stage(name, () -> true);
        }

        /** Returns a stage that begins when the file appears, is replaced, or is written to. */
        static Stage atChangeOf(Path file, String name) {
            Optional<List<Object>> before = versionOf(file);
            return new Stage(name, () -> {
                Optional<List<Object>> now = versionOf(file);
                return now.isPresent() && !now.equals(before);
            });
        }

        private static Optional<List<Object>> versionOf(Path file) {
            try {
                return Optional.of(List.of(Files.getLastModifiedTime(file), Files.size(file)));
            } catch (IOException missing) {
                return Optional.empty();
            }
        }
    }

    private final Random random;
    private final Map<String, Long> nanosTaken = new HashMap<>();
    private final Map<String, Integer> fallen = new LinkedHashMap<>();
    private int kills;

    Killer(Random random) {
        this.random = random;
    }

    int kills() {
        return kills;
    }

    /**
     * Kills the process, unless its work is over first. The first run is only timed.
     *
     * @return whether it was killed
     */
    boolean strike(Process process, List<Stage> stages, BooleanSupplier over) throws InterruptedException {
        // Backwards, as the later stages have more to lose and a short soak does not reach all.
        int target = fallen.isEmpty() ? stages.size() : stages.size() - 1 - kills % stages.size();
        stages.forEach(stage -> fallen.putIfAbsent(stage.name, 0));
        double share = random.nextDouble();
        int current = 0;
        long since = System.nanoTime();
        while (process.isAlive() && !over.getAsBoolean()) {
            int reached = reached(stages, current);
            long now = System.nanoTime();
            if (reached > current) {
                nanosTaken.put(stages.get(current).name, now - since);
                current = reached;
                since = now;
            }
            if (current > target
                    || (current == target
                            && now - since >= share * nanosTaken.getOrDefault(stages.get(current).name, 0L))) {
                if (process.destroyForcibly().waitFor() != KILLED) {
                    return false;
                }
                fallen.merge(stages.get(reached(stages, current)).name, 1, Integer::sum);
                kills++;
                return true;
            }
            java.util.concurrent.locks.LockSupport.parkNanos(LOOK_EVERY_NANOS);
        }
        nanosTaken.put(stages.get(current).name, System.nanoTime() - since);
        return false;
    }

    private static int reached(List<Stage> stages, int atLeast) {
        int last = stages.size() - 1;
        while (last > atLeast && !stages.get(last).begun.getAsBoolean()) {
            last--;
        }
        return last;
    }

    /** Prints where the kills fell. If they were many, each stage must have had one. */
    void report(String command) {
        System.out.println(kills + " kills of " + command + " fell in " + fallen);
        if (kills >= 8 * fallen.size()) {
            assertThat(fallen).doesNotContainValue(0);
        }
    }
}
