package dev.portolan.servlet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.SitemapFiles;
import dev.portolan.protocol.entry.Entry;
import jakarta.servlet.ServletContainerInitializer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** An application in a container, with a supplier and a clock that the test sets, and a client for it. */
final class Shop {
    static final String BASE = "https://shop.example";

    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final AtomicInteger calls = new AtomicInteger();
    final List<String> log = new CopyOnWriteArrayList<>();
    volatile EntrySupplier supplier = pages(3);
    SitemapFilter filter;

    private final Container container;
    private final Path work;
    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2026-03-04T05:06:07Z"));
    private final Logger logger = Logger.getLogger("dev.portolan.servlet");
    private final Handler handler = new Handler() {
        @Override
        public void publish(LogRecord record) {
            log.add(record.getMessage() + (record.getThrown() == null ? "" : ": " + record.getThrown()));
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    };
    private Container.Running running;

    Shop(Container container, Path work) {
        this.container = container;
        this.work = work;
    }

    static EntrySupplier pages(int count) {
        return entries -> entries.addAll(IntStream.range(0, count).boxed(), i -> Entry.of(BASE + "/p/" + i));
    }

    SitemapFilter.Builder options(String baseUrl) {
        return SitemapFilter.builder(baseUrl, entries -> {
                    EntrySupplier current = supplier;
                    calls.incrementAndGet();
                    current.supply(entries);
                })
                .folder(store())
                .clock(now::get);
    }

    Path store() {
        return work.resolve("store");
    }

    void start() throws Exception {
        start("", options(BASE));
    }

    void start(String contextPath, SitemapFilter.Builder options) throws Exception {
        filter = options.build();
        deploy(contextPath, (classes, context) -> filter.register(context));
    }

    void deploy(String contextPath, ServletContainerInitializer application) throws Exception {
        logger.setUseParentHandlers(false);
        logger.addHandler(handler);
        running = container.start(contextPath, work, application);
    }

    void stop() throws Exception {
        if (running != null) {
            running.server().close();
            running = null;
        }
        logger.removeHandler(handler);
    }

    void pass(Duration time) {
        now.updateAndGet(before -> before.plus(time));
    }

    /** Changes the site some seconds later, and returns sitemap.xml once the generation that follows has ended. */
    Reply change(EntrySupplier next) throws Exception {
        supplier = next;
        pass(Duration.ofSeconds(5));
        filter.invalidate();
        return settled();
    }

    /** Asks for sitemap.xml, waits for any generation that this starts, and asks again. */
    Reply settled() throws Exception {
        get("/sitemap.xml");
        awaitIdle();
        return get("/sitemap.xml");
    }

    static void awaitIdle() throws Exception {
        await(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("portolan-")));
    }

    static void await(Callable<Boolean> condition) throws Exception {
        for (int tries = 0; !condition.call(); tries++) {
            assertThat(tries).as("tries before the condition held").isLessThan(12_000);
            Thread.sleep(5);
        }
    }

    int port() {
        return running.port();
    }

    Reply get(String path, String... headers) {
        return send("GET", path, headers).join();
    }

    CompletableFuture<Reply> send(String method, String path, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port() + path))
                .method(method, HttpRequest.BodyPublishers.noBody());
        if (headers.length > 0) {
            request.headers(headers);
        }
        return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                .thenApply(Reply::new);
    }

    /** Saves the sitemap in this folder of the server, with its parts, and returns where. */
    Path download(String folder) throws IOException {
        Path copy = Files.createTempDirectory(work, "copy");
        Files.write(copy.resolve("sitemap.xml"), get(folder + "sitemap.xml").bytes());
        for (Path part : SitemapFiles.parts(copy)) {
            Reply reply = get(folder + part.getFileName());
            assertThat(reply.status()).as(part.toString()).isEqualTo(200);
            Files.write(part, reply.bytes());
        }
        return copy;
    }

    record Reply(HttpResponse<byte[]> response) {
        private static final Pattern LOC = Pattern.compile("<loc>(.*?)</loc>");

        int status() {
            return response.statusCode();
        }

        String header(String name) {
            return String.join(", ", response.headers().allValues(name));
        }

        byte[] bytes() {
            return response.body();
        }

        String text() {
            return new String(bytes(), UTF_8);
        }

        List<String> locs() {
            return LOC.matcher(text()).results().map(loc -> loc.group(1)).toList();
        }

        List<String> paths() {
            return locs().stream().map(loc -> URI.create(loc).getPath()).toList();
        }
    }
}
