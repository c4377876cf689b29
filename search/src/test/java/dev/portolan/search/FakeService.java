package dev.portolan.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.portolan.builder.rows.JsonValues;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An API on loopback. A request that breaks its rules gets 400, and fails the test when the service is closed. */
public abstract class FakeService implements AutoCloseable {
    /** A request as it arrived; {@code path} is still encoded. */
    public record Call(String method, String path, Map<String, String> query, Headers headers, String body) {
        public Map<?, ?> json() {
            assertThat(headers.getFirst("Content-Type")).isEqualTo("application/json; charset=utf-8");
            return (Map<?, ?>) JsonValues.parse(body);
        }
    }

    /** An answer. Status 0 drops the connection. */
    public record Answer(int status, String body, Map<String, String> headers) {
        public static Answer of(int status, Object body) {
            return new Answer(status, body instanceof String text ? text : JsonValues.toText(body), Map.of());
        }
    }

    public final List<Call> calls = new CopyOnWriteArrayList<>();

    /** Answers ahead of the service; null leaves the request to it. */
    public volatile Function<Call, Answer> override = call -> null;

    private final List<Throwable> violations = new CopyOnWriteArrayList<>();
    private final HttpServer server;

    @SuppressWarnings("this-escape") // No request comes before a subclass is made, as nobody knows the port.
    protected FakeService() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::handle);
        server.createContext("/idle", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(204, -1);
            }
        });
        server.start();
    }

    protected abstract Answer answer(Call call) throws Exception;

    /** Gives this answer to the next so many requests whose path holds the text. */
    public void failNext(int times, String path, Answer answer) {
        AtomicInteger left = new AtomicInteger(times);
        override = call -> call.path().contains(path) && left.getAndDecrement() > 0 ? answer : null;
    }

    /** Returns once the requests that have arrived are dealt with, as one thread takes them in turn. */
    public void awaitCalls() throws IOException {
        try (InputStream in = URI.create(url("/idle").toString())
                .toURL()
                .openConnection(java.net.Proxy.NO_PROXY)
                .getInputStream()) {
            in.readAllBytes();
        }
    }

    public long callsTo(String path) {
        return calls.stream().filter(call -> call.path().contains(path)).count();
    }

    public Url url(String path) {
        return Url.parse("http://127.0.0.1:" + server.getAddress().getPort() + path);
    }

    protected static Map<String, String> form(String encoded) {
        return encoded == null
                ? Map.of()
                : Stream.of(encoded.split("&", -1))
                        .map(pair -> pair.split("=", 2))
                        .collect(Collectors.toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8)));
    }

    private void handle(HttpExchange exchange) throws IOException {
        Call call = new Call(
                exchange.getRequestMethod(),
                exchange.getRequestURI().getRawPath(),
                form(exchange.getRequestURI().getRawQuery()),
                exchange.getRequestHeaders(),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        calls.add(call);
        Answer answer = override.apply(call);
        try {
            answer = answer != null ? answer : answer(call);
        } catch (Exception | AssertionError violation) {
            violations.add(violation);
            answer = Answer.of(400, "");
        }
        if (answer.status() == 0) {
            throw new IOException("dropping the connection");
        }
        try (exchange) {
            byte[] body = answer.body().getBytes(UTF_8);
            answer.headers().forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(answer.status(), body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        assertThat(violations).isEmpty();
    }
}
