package dev.portolan.builder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A real web server on loopback whose pages a test sets and changes. What is not set answers 404. */
public final class TestSite implements AutoCloseable {
    static {
        // The JDK's server sends headers and body apart, which Nagle's algorithm would hold up by 40 ms.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    /** A request as it arrived; {@code path} includes the query. */
    public record Hit(String method, String path, Headers headers) {
        public String header(String name) {
            return requireNonNullElse(headers.getFirst(name), "");
        }
    }

    /** An answer. Status 0 drops the connection. */
    public static final class Reply {
        private final int status;
        private final byte[] body;
        private final Headers headers = new Headers();

        public Reply(int status, String type, byte[] body) {
            this.status = status;
            this.body = body;
            if (!type.isEmpty()) {
                headers.set("Content-Type", type);
            }
        }

        public static Reply html(String html) {
            return new Reply(200, "text/html; charset=utf-8", html.getBytes(UTF_8));
        }

        public static Reply text(String text) {
            return new Reply(200, "text/plain", text.getBytes(UTF_8));
        }

        public static Reply status(int status) {
            return new Reply(status, "text/plain", new byte[0]);
        }

        public static Reply redirect(String target) {
            return status(301).with("Location", target);
        }

        public Reply with(String header, String value) {
            headers.add(header, value);
            return this;
        }
    }

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, Function<Hit, Reply>> routes = new ConcurrentHashMap<>();
    private final Queue<Hit> hits = new ConcurrentLinkedQueue<>();
    private final AtomicInteger inFlight = new AtomicInteger();
    private final AtomicInteger mostInFlight = new AtomicInteger();
    private volatile Function<Hit, Reply> otherwise = hit -> null;
    private volatile Function<Hit, Reply> override = hit -> null;

    public TestSite() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 128);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.start();
    }

    /** Returns a page with a title, and the text and links in its main content. */
    public static String html(String title, String... links) {
        return document(title, "", "<p>All about " + title + ".</p>" + anchors(links));
    }

    public static String document(String title, String head, String main) {
        return "<!doctype html><html lang=en><head><title>" + title + "</title>" + head + "</head><body><main>" + main
                + "</main></body></html>";
    }

    public static String anchors(String... links) {
        return Stream.of(links)
                .map(link -> "<a href=\"" + link.replace("&", "&amp;") + "\">link</a> ")
                .collect(Collectors.joining());
    }

    /** Serves a plain page, titled after its path, that links to these addresses. */
    public TestSite page(String path, String... links) {
        return on(path, Reply.html(html("page " + path.replaceAll("\\W", " "), links)));
    }

    public TestSite on(String path, Reply reply) {
        return on(path, hit -> reply);
    }

    public TestSite on(String path, Function<Hit, Reply> route) {
        routes.put(path, route);
        return this;
    }

    /** Answers the paths that have no route; null means 404. */
    public TestSite otherwise(Function<Hit, Reply> route) {
        otherwise = route;
        return this;
    }

    /** Answers ahead of all routes; null leaves the request to them. */
    public TestSite override(Function<Hit, Reply> route) {
        override = route;
        return this;
    }

    public String url(String path) {
        return "http://127.0.0.1:" + port() + path;
    }

    public int port() {
        return server.getAddress().getPort();
    }

    /** Returns the requests so far, and forgets them. */
    public List<Hit> takeHits() {
        return Stream.generate(hits::poll).takeWhile(Objects::nonNull).toList();
    }

    public List<String> takePaths() {
        return takeHits().stream().map(Hit::path).toList();
    }

    public int mostInFlight() {
        return mostInFlight.get();
    }

    /** Sleeps within a route. */
    public static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void answer(HttpExchange exchange) throws IOException {
        URI uri = exchange.getRequestURI();
        Hit hit = new Hit(
                exchange.getRequestMethod(),
                uri.getRawPath() + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery()),
                exchange.getRequestHeaders());
        hits.add(hit);
        mostInFlight.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
        Reply reply = override.apply(hit);
        reply = reply != null
                ? reply
                : requireNonNullElse(routes.getOrDefault(hit.path, otherwise).apply(hit), Reply.status(404));
        inFlight.decrementAndGet();
        if (reply.status == 0) {
            throw new IOException("dropping the connection");
        }
        try (exchange) {
            exchange.getResponseHeaders().putAll(reply.headers);
            boolean unchanged =
                    reply.status == 200 && hit.header("If-None-Match").equals(reply.headers.getFirst("ETag"));
            boolean empty = unchanged || reply.body.length == 0 || hit.method.equals("HEAD");
            exchange.sendResponseHeaders(unchanged ? 304 : reply.status, empty ? -1 : reply.body.length);
            if (!empty) {
                exchange.getResponseBody().write(reply.body);
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
