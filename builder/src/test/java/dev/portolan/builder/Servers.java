package dev.portolan.builder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.Needs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Real database servers for tests, each on a free loopback port with its data in a temporary folder. */
public final class Servers {
    private Servers() {}

    /** A running server. */
    public record Server(int port, Process process) implements AutoCloseable {
        @Override
        public void close() {
            List<ProcessHandle> all = Stream.concat(process.children(), Stream.of(process.toHandle()))
                    .toList();
            all.forEach(ProcessHandle::destroy);
            for (ProcessHandle each : all) {
                each.onExit()
                        .completeOnTimeout(each, 10, TimeUnit.SECONDS)
                        .join()
                        .destroyForcibly();
            }
        }
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** Starts PostgreSQL with the user {@code postgres} and this password. */
    public static Server postgres(Path folder, String password) throws IOException, InterruptedException {
        Path bin;
        try (Stream<Path> versions = Files.list(Needs.file("/usr/lib/postgresql"))) {
            bin = versions.max(Comparator.naturalOrder()).orElseThrow().resolve("bin");
        }
        // PostgreSQL refuses to run as root.
        List<String> as = System.getProperty("user.name").equals("root")
                ? List.of(Needs.program("runuser"), "-u", "postgres", "--")
                : List.of();
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        Path data = folder.resolve("data");
        run(
                folder,
                as,
                bin.resolve("initdb"),
                "-D",
                data,
                "-A",
                "scram-sha-256",
                "-U",
                "postgres",
                "--pwfile",
                Files.writeString(folder.resolve("password"), password),
                "-E",
                "UTF8",
                "--no-locale",
                "-N");
        int port = freePort();
        return start(
                folder,
                port,
                "ready to accept connections",
                as,
                bin.resolve("postgres"),
                "-D",
                data,
                "-h",
                "127.0.0.1",
                "-p",
                port,
                "-k",
                data,
                "-F",
                "-c",
                "shared_memory_type=mmap",
                "-c",
                "dynamic_shared_memory_type=mmap");
    }

    /** Starts MariaDB with the database {@code site}, and the user {@code site} with this password. */
    public static Server mariadb(Path folder, String password) throws IOException, InterruptedException {
        String data = "--datadir=" + folder.resolve("data");
        String user = "--user=" + System.getProperty("user.name");
        run(
                folder,
                List.of(),
                Needs.program("mariadb-install-db"),
                "--no-defaults",
                user,
                data,
                "--skip-test-db",
                "--innodb-log-file-size=4M");
        Path setup = Files.writeString(
                folder.resolve("setup.sql"),
                "CREATE DATABASE site;\nGRANT ALL ON site.* TO 'site'@'127.0.0.1' IDENTIFIED BY '" + password + "';\n");
        int port = freePort();
        return start(
                folder,
                port,
                "ready for connections",
                List.of(),
                Needs.program("mariadbd"),
                "--no-defaults",
                user,
                data,
                "--socket=" + folder.resolve("socket"),
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--skip-name-resolve",
                "--innodb-log-file-size=4M",
                "--init-file=" + setup);
    }

    /** Runs a program to its successful end. */
    public static void run(Path folder, List<String> prefix, Object... command)
            throws IOException, InterruptedException {
        Path log = Files.createTempFile(folder, "run", ".log");
        int status = launch(folder, log, prefix, command).waitFor();
        assertThat(status).as(Files.readString(log)).isZero();
    }

    /** Starts a program, and waits until it prints that it is ready. */
    public static Server start(Path folder, int port, String ready, List<String> prefix, Object... command)
            throws IOException, InterruptedException {
        Path log = Files.createTempFile(folder, "server", ".log");
        Server server = new Server(port, launch(folder, log, prefix, command));
        for (int tries = 0; !Files.readString(log).contains(ready); tries++) {
            if (!server.process.isAlive() || tries > 2400) {
                server.close();
                throw new AssertionError("the server did not start: " + Files.readString(log));
            }
            Thread.sleep(50);
        }
        return server;
    }

    private static Process launch(Path folder, Path log, List<String> prefix, Object... command) throws IOException {
        return new ProcessBuilder(
                        Stream.concat(prefix.stream(), Stream.of(command).map(String::valueOf))
                                .toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }
}
