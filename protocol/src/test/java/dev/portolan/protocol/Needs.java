package dev.portolan.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** What tests need from outside. A test without it is skipped, except under {@code .ci/run}, where it fails. */
public final class Needs {
    private Needs() {}

    /** Returns a file of the public test data, whose folder the {@code portolan.testData} property names. */
    public static Path data(String relative) {
        String folder = System.getProperty("portolan.testData", "");
        require(!folder.isEmpty(), "the public test data (-Dportolan.testData=DIR)");
        return file(Path.of(folder, relative).toString());
    }

    /** Returns a file or folder that a system package installs. */
    public static Path file(String path) {
        require(Files.exists(Path.of(path)), path);
        return Path.of(path);
    }

    /** Finds a program on the PATH or among the system's daemons. */
    public static String program(String name) {
        Optional<Path> found = Stream.of(
                        (System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        require(found.isPresent(), "the program " + name);
        return found.orElseThrow().toString();
    }

    public static void require(boolean present, String what) {
        if (Boolean.getBoolean("portolan.requireAll")) {
            assertThat(present).as("this test needs " + what).isTrue();
        }
        Assumptions.assumeTrue(present, "needs " + what);
    }
}
