package dev.portolan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.Needs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A real nginx that serves one folder on a free loopback port. */
public final class Nginx implements AutoCloseable {
    private final Process process;
    private final int port;
    private final Path log;

    /** {@code listen} follows the address in the listen directive, and {@code directives} stand in the server block. */
    public Nginx(Path work, Path root, String listen, String directives) throws IOException, InterruptedException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        log = work.resolve("access.log");
        String temporary = Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
                .map(kind -> kind + "_temp_path " + work + ";")
                .collect(Collectors.joining());
        Path config = Files.writeString(work.resolve("nginx.conf"), """
                daemon off; master_process off; pid WORK/nginx.pid; events {}
                http {
                  types { text/html html; text/plain txt; } default_type application/octet-stream;
                  log_format short '$status $server_protocol $request_uri'; access_log WORK/access.log short; TEMPORARY
                  server { listen 127.0.0.1:LISTEN; root ROOT; DIRECTIVES }
                }
                """.replace("TEMPORARY", temporary)
                .replace("LISTEN", port + " " + listen)
                .replace("DIRECTIVES", directives)
                .replace("WORK", work.toString())
                .replace("ROOT", root.toString()));
        process = new ProcessBuilder(
                        Needs.program("nginx"), "-e", work.resolve("error.log").toString(), "-c", config.toString())
                .start();
        while (Files.notExists(work.resolve("nginx.pid"))) {
            assertThat(process.waitFor(20, TimeUnit.MILLISECONDS))
                    .as("nginx stopped at its start")
                    .isFalse();
        }
    }

    public int port() {
        return port;
    }

    /** Returns the status, protocol and path of each request so far, and forgets them. */
    public List<String> takeLog() throws IOException {
        List<String> lines = Files.readAllLines(log);
        Files.write(log, new byte[0]);
        return lines;
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
