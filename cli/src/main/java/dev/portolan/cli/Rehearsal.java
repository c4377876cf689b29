package dev.portolan.cli;

import com.sun.net.httpserver.HttpServer;
import dev.portolan.cli.terminal.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/**
 * Runs the common commands once, on a sample site and loopback alone, so that the launcher can archive the classes that
 * they load. It also unpacks SQLite's native library, which each run would otherwise do for itself.
 */
public final class Rehearsal {
    private Rehearsal() {}

    /** Takes the sample site's folder, and the folder that holds the program. */
    public static void main(String[] arguments) throws IOException {
        Path site = Path.of(arguments[0]);
        Path app = Path.of(arguments[1]);
        String library = org.sqlite.util.LibraryLoaderUtil.getNativeLibName();
        try (InputStream in = Rehearsal.class.getResourceAsStream(
                org.sqlite.util.LibraryLoaderUtil.getNativeLibResourcePath() + "/" + library)) {
            if (in != null) {
                Files.copy(in, app.resolve(library), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        HttpServer server = serve(site);
        String address = "http://127.0.0.1:" + server.getAddress().getPort() + "/";
        Terminal quiet =
                new Terminal(InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err, false);
        String out = app.resolve("rehearsal").toString();
        String state = "--state=" + app.resolve("rehearsal-state");
        for (int round = 0; round < 2; round++) {
            Main.run(quiet, "build", site.toString(), "--base-url=https://example.com", "--out", out, state, "--json");
            Main.run(
                    quiet, "build", address, "--base-url=https://example.com", "--proxy", address, "--out", out, state);
        }
        Path list = Files.writeString(app.resolve("rehearsal.csv"), "url,lastmod,priority\n/,2020-01-02,0.5\n");
        Path log = Files.writeString(
                app.resolve("rehearsal.log"),
                "192.0.2.1 - - [02/Jan/2020:10:00:00 +0000] \"GET / HTTP/1.1\" 200 5 \"-\" \"Mozilla/5.0\"\n");
        Path config = Files.writeString(
                app.resolve("rehearsal.toml"), "base-url = 'https://example.com'\nno-verify = true\n");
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
        for (String command : List.of("check", "list")) {
            Main.run(quiet, command, out + "/sitemap.xml");
        }
        Main.run(quiet, "build", "--help");
        Main.run(quiet, "--help");
        server.stop(0);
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
