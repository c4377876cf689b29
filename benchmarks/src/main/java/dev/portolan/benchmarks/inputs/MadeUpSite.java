package dev.portolan.benchmarks.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.LongSummaryStatistics;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves a tree of small pages on loopback, each linking to twenty more. */
public final class MadeUpSite implements AutoCloseable {
    private static final int LINKS = 20;
    private static final Pattern NUMBER = Pattern.compile("-([0-9]+)\\.html");

    private final Pages pages;
    private final int size;
    private final Duration delay;
    private final HttpServer server =
            HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private LongSummaryStatistics servedAt = new LongSummaryStatistics();
    private volatile String homeHead = "";

    /** Starts a site of so many pages, which takes {@code delay} over each answer. */
    public MadeUpSite(long seed, int size, Duration delay) throws IOException {
        this.pages = new Pages(seed);
        this.size = size;
        this.delay = delay;
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.start();
    }

    public String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Puts markup into the head of the home page. */
    public void addToHome(String markup) {
        homeHead = markup;
    }

    /** Returns the pages a second between the first page and the last, since this was last asked. */
    public synchronized double takeRate() {
        double rate = (servedAt.getCount() - 1) * 1e9 / (servedAt.getMax() - servedAt.getMin());
        servedAt = new LongSummaryStatistics();
        return rate;
    }

    private synchronized void noteServed() {
        servedAt.accept(System.nanoTime());
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            LockSupport.parkNanos(delay.toNanos());
            String path = exchange.getRequestURI().getPath();
            Matcher number = NUMBER.matcher(path);
            int page = number.find() ? Integer.parseInt(number.group(1)) : 0;
            if (page >= size || !path.equals(page == 0 ? "/" : pages.path(page))) {
                exchange.sendResponseHeaders(404, -1);
                return;
            }
            byte[] html = html(page).getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, html.length);
            exchange.getResponseBody().write(html);
            noteServed();
        }
    }

    private String html(int page) {
        StringBuilder html = new StringBuilder(
                        "<!doctype html><html lang=en><title>" + pages.text(page, 4) + "</title>")
                .append(page == 0 ? homeHead : "")
                .append("<nav><a href=/>Home</a></nav><main><p>")
                .append(pages.text(page, 60));
        for (int child = page * LINKS + 1; child <= (page + 1) * LINKS && child < size; child++) {
            html.append("<p><a href=\"")
                    .append(pages.path(child))
                    .append("\">")
                    .append(pages.text(child, 4))
                    .append("</a>");
        }
        return html.append("</main>").toString();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdown();
    }
}
