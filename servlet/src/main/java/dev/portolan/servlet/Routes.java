package dev.portolan.servlet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.url.Url;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells the sitemap's requests from the application's, and answers them, from a filter's start to its end. */
final class Routes {
    static final String ROBOTS = "/robots.txt";

    private final String publicFolder;
    private final SitemapCache cache;
    private final Version.@Nullable File robots;

    Routes(Settings settings, @Nullable String robotsRules) throws IOException {
        publicFolder = settings.writing().location().path();
        cache = new SitemapCache(settings);
        robots = robotsRules == null
                ? null
                : new Version.File(
                        Content.of(robotsTxt(robotsRules, settings.writing().sitemapUrl()), null, settings.folder()),
                        settings.clock().instant().truncatedTo(ChronoUnit.SECONDS),
                        null);
    }

    private static byte[] robotsTxt(String rules, Url sitemap) {
        String line = "Sitemap: " + sitemap;
        boolean named = rules.lines().map(String::strip).anyMatch(line::equals);
        return (named ? rules : (rules.stripTrailing() + "\n\n" + line + "\n").stripLeading()).getBytes(UTF_8);
    }

    SitemapCache cache() {
        return cache;
    }

    /** Answers the request and returns true, or returns false if it is the application's. */
    boolean answer(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (!request.getMethod().equals("GET") && !request.getMethod().equals("HEAD")) {
            return false;
        }
        String path = request.getServletPath() + Objects.requireNonNullElse(request.getPathInfo(), "");
        if (robots != null && path.equals(ROBOTS)) {
            // It never waits for the supplier: a 503 here would stop the crawling of the whole site.
            Answers.file(request, response, robots, "text/plain");
            return true;
        }
        if (!path.endsWith(".xml")) {
            return false;
        }
        int slash = path.lastIndexOf('/');
        String name = path.substring(slash + 1);
        // At the application's root, for a proxy may have changed the path; or at the public path itself.
        boolean placed = slash == 0 || request.getRequestURI().equals(publicFolder + name);
        return placed && (name.equals(FileNames.ENTRY) || FileNames.isPart(name)) && answer(name, request, response);
    }

    /** The name is only ever a key in a map, and never part of a path on disk. */
    private boolean answer(String name, HttpServletRequest request, HttpServletResponse response) throws IOException {
        SitemapCache.Lookup lookup = cache.open(name);
        if (lookup instanceof SitemapCache.NotYet notYet) {
            Answers.unavailable(response, notYet.retryAfter());
        } else if (lookup instanceof SitemapCache.Found found) {
            try {
                Answers.file(request, response, found.file(), "application/xml");
            } catch (IOException e) {
                if (response.isCommitted()) {
                    throw e;
                }
                Settings.LOG.log(System.Logger.Level.ERROR, "cannot send " + name, e);
                response.reset();
                Answers.unavailable(response, Rest.AFTER_FIRST_FAILURE);
            } finally {
                found.file().content().release();
            }
        }
        return !(lookup instanceof SitemapCache.Unknown);
    }

    void close() {
        cache.close();
        if (robots != null) {
            robots.content().release();
        }
    }
}
