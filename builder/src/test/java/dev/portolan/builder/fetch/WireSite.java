package dev.portolan.builder.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.TestSite;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A server on loopback that sends whatever bytes a test likes, one request to a connection. Other paths answer 404. */
final class WireSite implements AutoCloseable {
    /** Writes one answer. */
    interface Script {
        void play(Wire wire) throws IOException, InterruptedException;
    }

    /** The connection on which a path was asked for. */
    record Wire(Socket socket, String path) {
        Wire send(String text) throws IOException {
            return send(text.getBytes(UTF_8));
        }

        Wire send(byte[] bytes) throws IOException {
            socket.getOutputStream().write(bytes);
            return this;
        }

        /** Sends a status line and headers. */
        Wire head(int status, String... headers) throws IOException {
            return send("HTTP/1.1 " + status + " Status\r\nConnection: close\r\n"
                    + Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining()) + "\r\n");
        }

        /** Sends the text again and again, until the client hangs up. */
        void repeat(String text, long pauseMillis) throws IOException, InterruptedException {
            while (true) {
                send(text);
                Thread.sleep(pauseMillis);
            }
        }

        void reset() throws IOException {
            socket.setSoLinger(true, 0);
            socket.close();
        }
    }

    private final ServerSocket server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, Script> scripts = new ConcurrentHashMap<>();

    WireSite() {
        this(javax.net.ServerSocketFactory.getDefault());
    }

    WireSite(javax.net.ServerSocketFactory sockets) {
        try {
            server = sockets.createServerSocket(0, 128, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        threads.execute(this::accept);
    }

    /** Answers the path, with any query. */
    WireSite on(String path, Script script) {
        scripts.put(path, script);
        return this;
    }

    WireSite page(String path, String... links) {
        return on(path, wire -> wire.head(200, "Content-Type: text/html").send(TestSite.html(path, links)));
    }

    String url(String path) {
        return "http://127.0.0.1:" + server.getLocalPort() + path;
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = server.accept();
                threads.execute(() -> answer(socket));
            }
        } catch (IOException | java.util.concurrent.RejectedExecutionException closed) {
            // The test is over.
        }
    }

    private void answer(Socket socket) {
        try (socket) {
            BufferedReader request = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
            if (request.read() != 'G') {
                new Wire(socket, "").head(400);
                return;
            }
            List<String> lines =
                    request.lines().takeWhile(line -> !line.isEmpty()).toList();
            String path = lines.get(0).split(" ", -1)[1];
            scripts.getOrDefault(path.replaceFirst("\\?.*", ""), wire -> wire.head(404))
                    .play(new Wire(socket, path));
        } catch (IOException | UncheckedIOException | InterruptedException over) {
            // The client has hung up, or the test is over.
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdownNow();
    }
}
