package dev.portolan.benchmarks.race;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One command, and what shows that it did the whole job.
 *
 * @param name what the table calls it
 * @param command its words
 * @param javaOptions what our launcher hands to the JVM
 * @param isRepeat whether it runs where it has run before, and not in an empty folder
 * @param statuses the exit statuses that mean success
 * @param expected what {@code count} must find
 * @param count counts its results
 */
public record Contender(
        String name,
        List<String> command,
        String javaOptions,
        boolean isRepeat,
        Set<Integer> statuses,
        long expected,
        Counts count) {
    /** The file in its folder that takes all it prints. */
    public static final String OUTPUT = "output.txt";

    /** Starts one that fails until {@link #giving} says what its result is. */
    public static Contender of(String name, Object program) {
        return new Contender(name, List.of(program.toString()), "", false, Set.of(0), 1, folder -> 0);
    }

    /** Adds words; a collection adds its items. */
    public Contender with(Object... arguments) {
        Stream<String> words = Stream.of(arguments)
                .flatMap(argument -> argument instanceof Collection<?> items ? items.stream() : Stream.of(argument))
                .map(Object::toString);
        return new Contender(
                name,
                Stream.concat(command.stream(), words).toList(),
                javaOptions,
                isRepeat,
                statuses,
                expected,
                count);
    }

    public Contender giving(long expected, Counts count) {
        return new Contender(name, command, javaOptions, isRepeat, statuses, expected, count);
    }

    public Contender withJavaOptions(String javaOptions) {
        return new Contender(name, command, javaOptions, isRepeat, statuses, expected, count);
    }

    public Contender repeated() {
        return new Contender(name, command, javaOptions, true, statuses, expected, count);
    }

    public Contender orExitingWith(int status) {
        return new Contender(name, command, javaOptions, isRepeat, Set.of(0, status), expected, count);
    }

    /** Starts it in the folder, under the given wrapper if any, and does not wait. */
    public Process start(Path folder, String... wrapper) throws IOException {
        ProcessBuilder process = new ProcessBuilder(
                        Stream.concat(Stream.of(wrapper), command.stream()).toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(OUTPUT).toFile());
        process.environment()
                .keySet()
                .removeIf(variable -> variable.toLowerCase(Locale.ROOT).endsWith("_proxy"));
        process.environment().merge("JAVA_OPTS", javaOptions, (given, ours) -> given + " " + ours);
        return process.start();
    }

    /** Runs it once in the folder, and checks its result after the clock has stopped. */
    public Timing run(Path folder) throws IOException, InterruptedException {
        long began = System.nanoTime();
        int status = start(folder, "time", "--quiet", "--format=%M", "--output=memory.txt")
                .waitFor();
        double seconds = (System.nanoTime() - began) / 1e9;
        if (!statuses.contains(status)) {
            throw new IOException(name + " exited with " + status + "; see " + folder.resolve(OUTPUT));
        }
        long found = count.in(folder);
        if (found != expected) {
            throw new IOException(name + " gave " + found + " results in place of " + expected + "; see " + folder);
        }
        return new Timing(
                seconds,
                Long.parseLong(Files.readString(folder.resolve("memory.txt")).strip()) / 1024);
    }
}
