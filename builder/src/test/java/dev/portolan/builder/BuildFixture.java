package dev.portolan.builder;

import dev.portolan.builder.explain.Explainer;
import dev.portolan.builder.explain.Explanation;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.pipeline.BuildResult;
import dev.portolan.builder.pipeline.Pipeline;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.folder.FolderSource;
import dev.portolan.builder.source.web.CrawlSource;
import dev.portolan.builder.state.SiteState;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.SitemapFiles;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

/** The ground for tests of whole builds: a site, an output folder, a state folder, and a clock that a test can move. */
public abstract class BuildFixture {
    protected static final String PUBLIC = "https://example.com";

    @TempDir
    protected Path temp;

    protected final TestSite site = new TestSite();
    protected final List<String> warnings = new CopyOnWriteArrayList<>();
    protected final List<String> notes = new CopyOnWriteArrayList<>();
    protected final Listener listener = new Listener() {
        @Override
        public void warn(String message) {
            warnings.add(message);
        }

        @Override
        public void note(String message) {
            notes.add(message);
        }
    };
    protected Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    protected Path out;
    protected Path state;

    /** Retries are quick, and no name resolves but the loopback address, so that no test can reach another host. */
    protected FetchSettings fetch = FetchSettings.defaults()
            .withRetryPause(Duration.ofMillis(2))
            .withResolver(host -> {
                if (host.equals("127.0.0.1") || host.equals("localhost")) {
                    return List.of(InetAddress.getLoopbackAddress());
                }
                throw new UnknownHostException(host);
            });

    @BeforeEach
    void nameFolders() {
        out = temp.resolve("out");
        state = temp.resolve("state");
    }

    @AfterEach
    void stopSite() {
        site.close();
    }

    protected BuildSettings.Builder settings(Option... options) {
        return BuildSettings.builder()
                .out(out)
                .state(state)
                .fetch(fetch)
                .clock(Clock.fixed(now, ZoneOffset.UTC))
                .with(options);
    }

    protected BuildResult build(BuildSettings.Builder settings, Source... sources) throws IOException {
        warnings.clear();
        notes.clear();
        return Pipeline.build(settings.build(), List.of(sources), listener);
    }

    protected BuildResult crawl(BuildSettings.Builder settings) throws IOException {
        return build(settings, new CrawlSource(site.url("/")));
    }

    protected BuildResult crawl(Option... options) throws IOException {
        return crawl(settings(options));
    }

    /** Moves the clock on by a day, and crawls. */
    protected BuildResult crawlNextDay(Option... options) throws IOException {
        now = now.plus(Duration.ofDays(1));
        return crawl(options);
    }

    /** Builds from the folder that {@link #file} fills. */
    protected BuildResult scan(Option... options) throws IOException {
        return build(settings(options).baseUrl(Url.parse(PUBLIC)), new FolderSource(temp.resolve("site")));
    }

    protected Path file(String name, String content) throws IOException {
        Path file = temp.resolve("site").resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }

    /** Returns the published URLs without their origin. */
    protected List<String> paths() {
        return SitemapFiles.urls(out).stream().map(BuildFixture::pathOf).toList();
    }

    /** Returns one child element's text for each published path that has it. */
    protected Map<String, String> values(String element) {
        Map<String, String> values = new TreeMap<>();
        for (Element entry : SitemapFiles.entries(out)) {
            if (!SitemapFiles.text(entry, element).isEmpty()) {
                values.put(pathOf(SitemapFiles.text(entry, "loc")), SitemapFiles.text(entry, element));
            }
        }
        return values;
    }

    protected Explanation explain(String address) throws IOException {
        try (SiteState read = SiteState.read(state)) {
            return new Explainer(read).explain(address);
        }
    }

    /** Returns the code of the reason for which the last build skipped the path, or "listed". */
    protected String reason(String path) throws IOException {
        return explain(path).verdict() instanceof Verdict.Skipped skipped
                ? skipped.skip().reason().code()
                : "listed";
    }

    private static String pathOf(String url) {
        return Url.parse(url).pathAndQuery();
    }
}
