package dev.portolan.builder.inspect;

import static dev.portolan.protocol.Samples.gzip;
import static dev.portolan.protocol.Samples.index;
import static dev.portolan.protocol.Samples.listing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.protocol.check.CheckReport;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Finding;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import mockwebserver3.SocketEffect;
import okio.Buffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectorTest {
    private static final String PAGE = "<!doctype html><title>A page</title>%s<p>Some words.";

    @TempDir
    Path folder;

    private final Site site = new Site();
    private final Site other = new Site();
    private final List<Finding> problems = new ArrayList<>();
    private FetchSettings settings = FetchSettings.defaults().withRetryPause(Duration.ZERO);

    private static final class Site extends Dispatcher {
        final MockWebServer server = new MockWebServer();
        final Map<String, MockResponse> answers = new ConcurrentHashMap<>();
        final List<RecordedRequest> requests = new CopyOnWriteArrayList<>();

        Site() {
            server.setDispatcher(this);
            try {
                server.start(InetAddress.getLoopbackAddress(), 0);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        String at(String path) {
            return "http://127.0.0.1:" + server.getPort() + path;
        }

        String serve(String path, String body) {
            return serve(path, new MockResponse.Builder().body(body));
        }

        String serve(String path, MockResponse.Builder answer) {
            answers.put(path, answer.build());
            return at(path);
        }

        String redirect(String path, String target) {
            return serve(path, new MockResponse.Builder().code(301).addHeader("Location", target));
        }

        @Override
        public MockResponse dispatch(RecordedRequest request) {
            requests.add(request);
            return answers.getOrDefault(
                    request.getUrl().encodedPath(),
                    new MockResponse.Builder().code(404).build());
        }
    }

    @AfterEach
    void stop() {
        site.server.close();
        other.server.close();
    }

    private List<String> paths(String input) throws IOException {
        try (Inspector inspector = new Inspector(settings);
                Stream<Entry> entries =
                        inspector.reader(input).onProblem(problems::add).open().entries()) {
            return entries.map(entry -> entry.loc().path()).toList();
        }
    }

    private List<String> check(String input, Inspector.Pages pages) throws IOException {
        try (Inspector inspector = new Inspector(settings);
                CheckReport report = inspector.check(List.of(input), null, pages)) {
            return report.findings().stream()
                    .map(finding -> finding.place().line() + " " + finding.code())
                    .toList();
        }
    }

    @Test
    void findsASitesSitemapsThroughRobotsTxtAndKeepsTheirOrder() throws IOException {
        site.serve(
                "/slow.xml", new MockResponse.Builder().body(listing("/1")).headersDelay(100, TimeUnit.MILLISECONDS));
        site.serve("/packed.xml", new MockResponse.Builder().body(new Buffer().write(gzip(listing("/2")))));
        site.serve("/plain.xml.gz", listing("/3"));
        site.serve("/i.xml", index(site.at("/slow.xml"), site.at("/gone.xml"), site.at("/packed.xml")));
        site.serve("/robots.txt", "\uFEFFSitemap: " + site.at("/i.xml") + "\nsitemap: " + site.at("/plain.xml.gz"));

        assertThat(paths(site.at(""))).containsExactly("/1", "/2", "/3");
        assertThat(problems).singleElement().asString().contains("/i.xml:4:10", "answered 404");
    }

    @Test
    void triesTheUsualPathsPastACatchAllPage() throws IOException {
        site.serve("/sitemap.xml", PAGE);
        assertThatThrownBy(() -> paths(site.at("/"))).hasMessageContaining("found no sitemap");

        site.serve("/wp-sitemap.xml", listing("/a"));
        site.serve("/docs/", PAGE);
        site.serve("/docs/sitemap.xml", listing("/docs/a"));
        site.serve("/feed/", "<rss><channel><item><link>https://example.com/post</link></item></channel></rss>");
        assertThat(paths(site.at("/"))).containsExactly("/a");
        assertThat(paths(site.at("/docs/"))).containsExactly("/docs/a");
        assertThat(paths(site.at("/feed/"))).containsExactly("/post");
    }

    @Test
    void aBodyThatBreaksOffIsATruncatedFile() throws IOException {
        String whole = listing("/a", "/b");
        String url = site.serve(
                "/s.xml",
                new MockResponse.Builder()
                        .body(whole.substring(0, whole.indexOf("/b")))
                        .setHeader("Content-Length", whole.length())
                        .onResponseEnd(SocketEffect.ShutdownConnection.INSTANCE));

        assertThat(paths(url)).containsExactly("/a");
        assertThat(problems).extracting(Finding::code).containsExactly(Code.TRUNCATED);
    }

    @Test
    void credentialsGoToTheNamedSiteAlone() throws IOException {
        String url = site.serve("/i.xml", index(other.serve("/s.xml", listing("/a"))));

        assertThat(paths(url.replace("//", "//me:secret@"))).containsExactly("/a");
        assertThat(site.requests.get(0).getHeaders().get("Authorization")).startsWith("Basic ");
        assertThat(other.requests.get(0).getHeaders().get("Authorization")).isNull();
    }

    @Test
    void aPublicIndexReachesNoPrivateAddressAndNoFile() throws IOException {
        // The "public" site is a loopback proxy: its made-up address is looked up, and never connected to.
        settings = settings.withProxy(site.at(""))
                .withResolver(host ->
                        List.of(InetAddress.getAllByName(host.equals("public.test") ? "203.0.113.7" : "127.0.0.1")));
        String inside = other.serve("/private.xml", listing("/private"));
        site.serve("/private.xml", listing("/private"));
        site.serve("/s.xml", listing("http://public.test/a", inside));
        site.redirect("/hop.xml", inside);
        String file = Files.writeString(folder.resolve("s.xml"), listing("/file"))
                .toUri()
                .toString();
        site.serve(
                "/i.xml",
                index(
                        inside,
                        inside.replace("127.0.0.1", "inner.test"),
                        "http://public.test/hop.xml",
                        file,
                        "http://public.test/s.xml"));

        assertThat(check("http://public.test/i.xml", Inspector.Pages.FETCH))
                .contains("3 unreadable", "4 unreadable", "5 unreadable", "6 invalid-url", "4 page-error");
        assertThat(site.requests)
                .extracting(request -> request.getHeaders().get("Host"))
                .containsOnly("public.test");
        assertThat(other.requests).isEmpty();
    }

    @Test
    void robotsTxtGrantsOtherHostsAndMayBlockTheSitemap() throws IOException {
        String url = site.serve("/maps/s.xml", listing(site.at("/maps/a"), other.at("/a"), site.at("/a")));
        other.serve("/robots.txt", "Sitemap: " + url);
        site.serve("/robots.txt", "User-agent: *\nDisallow: /maps/");

        assertThat(check(url, Inspector.Pages.LEAVE)).containsExactly("1 sitemap-blocked", "5 out-of-scope");
    }

    @Test
    void namesWhatIsWrongWithTheAnswer() throws IOException {
        site.serve("/new.xml", listing(site.at("/a")));

        assertThat(check(site.redirect("/old.xml", "/new.xml"), Inspector.Pages.LEAVE))
                .containsExactly("1 sitemap-redirect");
        assertThat(check(site.redirect("/loop.xml", "/loop.xml"), Inspector.Pages.LEAVE))
                .containsExactly("1 http-error");
        assertThat(check(site.at("/gone.xml"), Inspector.Pages.LEAVE)).containsExactly("1 http-error");
        assertThat(check(site.serve("/page.xml", PAGE), Inspector.Pages.LEAVE)).containsExactly("1 html-page");
    }

    @Test
    void pagesAreFetchedOnlyWhenAskedAndJudgedAsInABuild() throws IOException {
        site.serve("/robots.txt", "User-agent: *\nDisallow: /closed");
        String file = Files.writeString(
                        folder.resolve("sitemap.xml"),
                        listing(
                                site.serve("/fine", PAGE),
                                site.at("/gone"),
                                site.redirect("/moved", "/fine"),
                                site.serve("/hidden", PAGE.replace("%s", "<meta content=noindex name=robots>")),
                                site.serve("/copy", PAGE.replace("%s", "<link rel=canonical href=/fine>")),
                                site.serve("/closed", PAGE),
                                site.serve("/logout", PAGE),
                                site.serve(
                                        "/a.pdf",
                                        new MockResponse.Builder().addHeader("Content-Type", "application/pdf"))))
                .toString();

        assertThat(check(file, Inspector.Pages.LEAVE)).isEmpty();
        assertThat(site.requests).isEmpty();
        assertThat(check(file, Inspector.Pages.FETCH))
                .containsExactly(
                        "4 page-error",
                        "5 page-redirect",
                        "6 page-noindex",
                        "7 page-not-canonical",
                        "8 page-blocked",
                        "9 page-unchecked");
        assertThat(site.requests)
                .extracting(RecordedRequest::getTarget)
                .doesNotHaveDuplicates()
                .doesNotContain("/closed", "/logout");
    }
}
