package dev.portolan.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.TestSite;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.rows.Json;
import dev.portolan.console.account.Passes;
import dev.portolan.console.account.User;
import dev.portolan.console.setup.ConsoleSettings;
import dev.portolan.console.work.Services;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.FakeBing;
import dev.portolan.search.FakeGoogle;
import dev.portolan.search.FakeIndexNow;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A console, a site, a name server and the three engines, all on loopback. Every host name leads to loopback. */
abstract class ConsoleFixture {
    static final String PASSWORD = "correct horse battery";

    @TempDir
    Path folder;

    final TestSite web = new TestSite();
    final List<String> faults = new CopyOnWriteArrayList<>();
    final FakeIndexNow indexNow = new FakeIndexNow();
    final FakeBing bing = new FakeBing();
    final FetchSettings fetch = FetchSettings.defaults()
            .withRetryPause(Duration.ZERO)
            .withResolver(host -> List.of(InetAddress.getLoopbackAddress()));
    Set<InetAddress> trustedProxies = Set.of(InetAddress.getLoopbackAddress());
    FakeGoogle google;
    FakeDns dns;
    Console console;
    volatile Duration ahead = Duration.ZERO;

    private final Clock clock = new Clock() {
        @Override
        public Instant instant() {
            return Instant.now().plus(ahead);
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return this;
        }
    };

    @BeforeEach
    void startAll() throws IOException {
        dns = new FakeDns();
        start(folder.resolve("data"), fetch, null);
    }

    /** Starts the console again with a fake of Google, which needs the public test data. */
    void startWithGoogle() throws IOException {
        google = new FakeGoogle();
        start(folder.resolve("data"), fetch, null);
    }

    private Url googleUrl(String path) {
        return google == null ? Url.parse(web.url("/no-google" + path)) : google.url(path);
    }

    void start(Path data, FetchSettings settings, Url publicUrl) throws IOException {
        if (console != null) {
            console.close();
        }
        console = new Console(
                new ConsoleSettings(
                        data,
                        "127.0.0.1",
                        0,
                        publicUrl,
                        trustedProxies,
                        settings,
                        dns.provider(),
                        new ConsoleSettings.Endpoints(
                                indexNow.endpoint(), googleUrl("/"), googleUrl("/token"), bing.endpoint()),
                        clock),
                faults::add,
                Duration.ofDays(1));
    }

    @AfterEach
    void stopAll() throws IOException {
        console.close();
        web.close();
        dns.close();
        indexNow.close();
        if (google != null) {
            google.close();
        }
        bing.close();
        assertThat(faults).isEmpty();
    }

    Client visitor() {
        return new Client(console.port(), "not-signed-in", "");
    }

    Client user(String email) {
        Services services = console.services();
        User user = services.accounts()
                .find(email)
                .orElseGet(() -> services.accounts().register(email, PASSWORD));
        return new Client(
                console.port(),
                services.passes().issue(Passes.Kind.SESSION, user, ""),
                services.passes().issue(Passes.Kind.API_TOKEN, user, "test"));
    }

    /** Adds the site and proves it by its file, and returns its address in the console. */
    String provedSite(Client owner) {
        Json site = owner.call("/sites", Map.of("url", web.url("/")));
        web.on(
                Url.parse(site.get("proof").get("file").text()).path(),
                TestSite.Reply.text(site.get("proof").get("text").text() + "\r\n"));
        String path = "/sites/" + site.get("id").text();
        assertThat(owner.call(path + "/prove", Map.of()).get("proved").isTrue()).isTrue();
        return path;
    }

    void servePages(int count) {
        String[] paths = IntStream.range(0, count).mapToObj(i -> "/p/" + i).toArray(String[]::new);
        web.page("/", paths);
        Stream.of(paths).forEach(web::page);
    }

    /** Makes the site keep requests for a path waiting, until the result is completed. */
    CompletableFuture<TestSite.Reply> stall(String path, AtomicInteger waiting) {
        CompletableFuture<TestSite.Reply> release = new CompletableFuture<>();
        web.override(hit -> {
            if (!hit.path().equals(path)) {
                return null;
            }
            waiting.incrementAndGet();
            return release.join();
        });
        return release;
    }

    static void waitFor(BooleanSupplier condition) {
        for (int tries = 0; !condition.getAsBoolean(); tries++) {
            assertThat(tries).as("waiting").isLessThan(3000);
            TestSite.pause(20);
        }
    }

    static Json build(Client owner, String site) {
        return owner.await(site, owner.call(site + "/builds", Map.of()));
    }

    /** Returns an access log in which five clients asked for the path yesterday. */
    static String visits(String path, String agent) {
        String time = DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US)
                .format(ZonedDateTime.now(ZoneOffset.UTC).minusDays(1));
        return IntStream.range(1, 6)
                .mapToObj(i -> "198.51." + i + ".1 - - [" + time + "] \"GET " + path + " HTTP/1.1\" 200 512 \"-\" \""
                        + agent + "\"\n")
                .collect(Collectors.joining());
    }

    static String urlset(String... urls) {
        return "<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">"
                + Stream.of(urls)
                        .map(url -> "<url><loc>" + url + "</loc></url>")
                        .collect(Collectors.joining("\n")) + "</urlset>";
    }
}
