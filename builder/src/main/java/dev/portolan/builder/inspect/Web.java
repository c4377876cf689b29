package dev.portolan.builder.inspect;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.fetch.RobotsTxt;
import dev.portolan.protocol.url.InvalidUrlException;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.InterruptedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The fetchers and robots.txt files of one inspection. A private address is fetched only on trust: on the word of the
 * user, or of a sitemap that is itself local or private.
 */
final class Web implements Closeable {
    private record Route(@Nullable Url owner, boolean unguarded) {}

    private final FetchSettings settings;
    /** The roots that the user named, each with its credentials. */
    private final Map<Url, FetchSettings> owners = new ConcurrentHashMap<>();

    private final Map<Route, Fetcher> fetchers = new ConcurrentHashMap<>();
    private final Map<String, Boolean> privateHosts = new ConcurrentHashMap<>();
    private final Map<Url, RobotsFile> robots = new ConcurrentHashMap<>();
    private volatile boolean readPublicSitemap;

    Web(FetchSettings settings) {
        this.settings = settings;
    }

    FetchSettings settings() {
        return settings;
    }

    /** Parses an address that the user named, whose site thereby gets the headers and any password in the address. */
    Url own(String address) {
        Url url;
        try {
            url = Url.parse(address);
        } catch (InvalidUrlException e) {
            throw Failure.badInput(String.valueOf(e.getMessage()));
        }
        owners.putIfAbsent(url.root(), settings.withCredentialsOf(address));
        return url;
    }

    Fetcher fetcher(Url url, boolean trusted) {
        FetchSettings own = owners.get(url.root());
        Route route = new Route(own == null ? null : url.root(), trusted && isPrivate(url));
        FetchSettings chosen = requireNonNullElse(own, settings);
        return fetchers.computeIfAbsent(
                route, key -> key.unguarded ? new Fetcher(chosen, key.owner) : Fetcher.publicOnly(chosen, key.owner));
    }

    /** Notes that a sitemap came from this address, and tells whether what it names is trusted. */
    boolean trustsSitemapFrom(Url servedAt) {
        if (!isPrivate(servedAt)) {
            readPublicSitemap = true;
        }
        return isPrivate(servedAt);
    }

    /** Returns the fetcher for a page, or for its robots.txt, that any of the sitemaps so far may have named. */
    Fetcher fetcherOfPage(Url page) {
        return fetcher(page, !readPublicSitemap);
    }

    boolean isPrivate(Url url) {
        return privateHosts.computeIfAbsent(url.host(), host -> Fetcher.isPrivate(url, settings));
    }

    /**
     * Returns the robots.txt of the address's site, fetching it once.
     *
     * @throws Failure if it cannot be reached
     */
    RobotsTxt robots(Url url, Fetcher fetcher) throws InterruptedIOException {
        return robots.computeIfAbsent(url.root(), RobotsFile::new).get(fetcher);
    }

    @Override
    public void close() {
        fetchers.values().forEach(Fetcher::close);
    }

    private static final class RobotsFile {
        private final Url root;
        private @Nullable RobotsTxt content;
        private @Nullable Failure failure;

        RobotsFile(Url root) {
            this.root = root;
        }

        synchronized RobotsTxt get(Fetcher fetcher) throws InterruptedIOException {
            if (failure != null) {
                throw failure;
            }
            try {
                content = content == null ? RobotsTxt.fetch(fetcher, root) : content;
                return content;
            } catch (Failure e) {
                failure = e;
                throw e;
            }
        }
    }
}
