package dev.portolan.cli.start;

import com.sun.net.httpserver.HttpServer;
import dev.portolan.cli.Main;
import dev.portolan.cli.terminal.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs the common commands once, on a sample site and loopback alone, so that the classes they load can be archived. */
public final class Rehearsal {
    private Rehearsal() {}

    /** Takes the sample site's folder, and writes into the current one. */
    public static void main(String[] arguments) throws IOException {
        Path site = Path.of(arguments[0]);
        HttpServer server = serve(site);
        try {
            rehearse(site, "http://127.0.0.1:" + server.getAddress().getPort() + "/");
        } finally {
            server.stop(0);
        }
    }

    private static void rehearse(Path site, String address) throws IOException {
        Terminal quiet =
                new Terminal(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err, false);
        String out = "out";
        String state = "--state=state";
        for (int round = 0; round < 2; round++) {
            Main.run(quiet, "build", site.toString(), "--base-url=https://example.com", "--out", out, state, "--json");
            Main.run(
                    quiet, "build", address, "--base-url=https://example.com", "--proxy", address, "--out", out, state);
        }
        Path list = Files.writeString(Path.of("rehearsal.csv"), "url,lastmod,priority\n/,2020-01-02,0.5\n");
        Path log = Files.writeString(
                Path.of("rehearsal.log"),
                "192.0.2.1 - - [02/Jan/2020:10:00:00 +0000] \"GET / HTTP/1.1\" 200 5 \"-\" \"Mozilla/5.0\"\n");
        Path config =
                Files.writeString(Path.of("rehearsal.toml"), "base-url = 'https://example.com'\nno-verify = true\n");
        Main.run(
                quiet,
                "build",
                site.toString(),
                list.toString(),
                "--log=" + log,
                "--config=" + config,
                "--out",
                out,
                state);
        Main.run(quiet, "explain", "/", state);
        Main.run(quiet, "report", state, "--out", out + "/report.html");
        String sitemap = out + "/sitemap.xml";
        Main.run(quiet, "check", sitemap);
        Main.run(quiet, "list", sitemap);
        Main.run(quiet, "diff", sitemap, sitemap);
        Main.run(quiet, "build", "--help");
        Main.run(quiet, "--help");
    }

    private static HttpServer serve(Path site) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                String path = exchange.getRequestURI().getPath();
                Path file = site.resolve(path.substring(1) + (path.endsWith("/") ? "index.html" : ""))
                        .normalize();
                boolean found = file.startsWith(site.normalize()) && Files.isRegularFile(file);
                exchange.sendResponseHeaders(found ? 200 : 404, found ? Files.size(file) : -1);
                if (found) {
                    Files.copy(file, exchange.getResponseBody());
                }
            }
        });
        server.start();
        return server;
    }
}
