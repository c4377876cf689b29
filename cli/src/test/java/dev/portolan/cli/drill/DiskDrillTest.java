package dev.portolan.cli.drill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.cli.Run;
import dev.portolan.protocol.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A full disk and a read-only one, under each folder that a command writes to. The disk is a small real file system.
 * Anyone may mount one within a namespace of their own, so {@link DiskDrills} runs there, in a JVM of its own.
 */
class DiskDrillTest {
    @TempDir
    Path temp;

    @ParameterizedTest
    @ValueSource(strings = {"output", "state", "temporary"})
    void aFullOrReadOnlyDiskIsNamedAndLosesNothing(String folder) throws Exception {
        Path disk = Files.createDirectory(temp.resolve("disk"));
        List<String> mounting = List.of(
                Needs.program("unshare"),
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                "mount -t tmpfs -o size=8m none \"$0\" && exec \"$@\"",
                disk.toString());
        Needs.require(run(mounting, "true").status() == 0, "user namespaces, to mount a small disk");

        Run drill = run(
                mounting,
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Xmx64m",
                "-Djava.io.tmpdir=" + (folder.equals("temporary") ? disk : temp),
                "-cp",
                System.getProperty("java.class.path"),
                DiskDrills.class.getName(),
                folder,
                temp.toString());

        assertThat(drill.status()).as(drill.err()).isZero();
    }

    private static Run run(List<String> prefix, String... command) throws Exception {
        return Run.toEnd(new ProcessBuilder(
                Stream.concat(prefix.stream(), Stream.of(command)).toList()));
    }
}
