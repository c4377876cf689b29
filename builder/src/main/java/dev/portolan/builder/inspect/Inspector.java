package dev.portolan.builder.inspect;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.protocol.check.CheckReport;
import dev.portolan.protocol.check.SitemapChecker;
import dev.portolan.protocol.read.SitemapReader;
import dev.portolan.protocol.source.SitemapSource;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads and checks the sitemaps that a user names. An input is a file, a folder, {@code -} for standard input, a
 * sitemap's URL, or a site's address. Nothing is fetched for a local input, unless its pages are asked for.
 *
 * <pre>{@code
 * try (Inspector inspector = new Inspector(fetcher.settings());
 *         SitemapReader reader = inspector.reader(fileOrUrl).onProblem(warnings).open()) {
 *     ...
 * }
 * }</pre>
 */
public final class Inspector implements Closeable {
    private static final Pattern ADDRESS = Pattern.compile("(?i)[a-z]{2,}://");
    private static final Pattern LIKE_A_HOST =
            Pattern.compile("www\\..*|[\\w.-]+\\.(?:com|org|net|io|dev|[a-z]{2}(?<!gz))(?:/.*)?");

    private final Web web;
    private final InputStream stdin;
    private boolean stdinTaken;
    private Listener listener = warning -> {};

    /** The settings' headers go to the sites that the inputs name, and to no other. */
    public Inspector(FetchSettings settings) {
        this(settings, System.in);
    }

    public Inspector(FetchSettings settings, InputStream stdin) {
        this.web = new Web(settings);
        this.stdin = stdin;
    }

    /** Tells this listener how many pages a check has fetched. */
    public void reportProgressTo(Listener listener) {
        this.listener = listener;
    }

    /**
     * Prepares to read the inputs as one sitemap.
     *
     * @throws Failure if one does not exist, or is a site that cannot be reached or has no sitemap
     */
    public SitemapReader.Builder reader(String... inputs) throws IOException {
        return SitemapReader.of(sources(List.of(inputs)));
    }

    /**
     * Checks the inputs as one site's sitemaps. The caller closes the report.
     *
     * @param location where a local file will be served, or null
     * @param pages whether the listed pages are fetched
     */
    public CheckReport check(List<String> inputs, @Nullable String location, Pages pages) throws IOException {
        SitemapChecker checker = SitemapChecker.of(sources(inputs));
        if (location != null) {
            checker.location(web.own(location));
        }
        if (pages == Pages.FETCH || inputs.stream().allMatch(Inspector::isAddress)) {
            checker.robots(new LiveRobots(web));
        }
        if (pages == Pages.LEAVE) {
            return checker.check();
        }
        try (LivePages live = new LivePages(web, listener)) {
            return checker.pages(live).check();
        }
    }

    /** What a check does about the pages that a sitemap lists. */
    public enum Pages {
        LEAVE,
        FETCH
    }

    private static boolean isAddress(String input) {
        return ADDRESS.matcher(input).lookingAt();
    }

    /** Finds the sitemaps that the inputs name, without reading them. */
    public List<SitemapSource> sources(List<String> inputs) throws IOException {
        List<SitemapSource> sources = new ArrayList<>();
        for (String input : inputs) {
            if (isAddress(input)) {
                sources.addAll(Discovery.at(web.own(input), web));
            } else {
                sources.add(input.equals("-") ? standardInput() : SitemapSource.file(local(input)));
            }
        }
        return sources;
    }

    private SitemapSource standardInput() {
        if (stdinTaken) {
            throw Failure.badInput("standard input can be read only once; give - for one input at most");
        }
        stdinTaken = true;
        return SitemapSource.stream("stdin", stdin, Path.of(""));
    }

    private static Path local(String input) {
        Path path;
        try {
            path = Path.of(input);
        } catch (InvalidPathException e) {
            throw Failure.badInput("'" + input + "' is no file name: " + e.getReason());
        }
        if (Files.isDirectory(path)) {
            return Discovery.USUAL_NAMES.stream()
                    .map(path::resolve)
                    .filter(Files::isRegularFile)
                    .findFirst()
                    .orElseThrow(() -> Failure.badInput("the folder " + input + " has no sitemap.xml; name the file"));
        }
        if (!Files.exists(path)) {
            String hint = LIKE_A_HOST.matcher(input).matches() ? "; for a site, write https://" + input : "";
            throw Failure.badInput(input + ": no such file" + hint);
        }
        if (!Files.isReadable(path)) {
            throw Failure.badInput(input + ": permission denied");
        }
        return path;
    }

    @Override
    public void close() {
        web.close();
    }
}
