package dev.portolan.builder.source.web;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.fetch.RobotsTxt;
import dev.portolan.builder.rules.Addresses;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.source.crawl.Crawler;
import dev.portolan.protocol.url.InvalidUrlException;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Crawls a site from one address, staying at or under that address's folder. */
public final class CrawlSource implements Source {
    private final String address;
    private final Url start;

    /**
     * Takes the start address. A {@code user:password@} in it signs in to that host, and is kept nowhere.
     *
     * @throws InvalidUrlException if it is no http or https address
     */
    public CrawlSource(String address) {
        this.address = address;
        this.start = Url.parse(address);
    }

    @Override
    public Opened open(BuildSettings settings, Listener listener) throws IOException {
        Fetcher fetcher = new Fetcher(settings.fetch().withCredentialsOf(address), start);
        try {
            return new Crawl(fetcher, Landing.find(start, fetcher, settings, listener), settings, listener);
        } catch (IOException | RuntimeException e) {
            fetcher.close();
            throw e;
        }
    }

    private final class Crawl implements Opened {
        private final Fetcher fetcher;
        private final Landing landing;
        private final @Nullable RobotsTxt publicRobots;

        Crawl(Fetcher fetcher, Landing landing, BuildSettings settings, Listener listener) throws IOException {
            this.fetcher = fetcher;
            this.landing = landing;
            Url base = requireNonNullElse(settings.baseUrl(), landing.folder());
            if (base.sameOrigin(landing.folder()) && !settings.has(Option.STAGING)) {
                publicRobots = landing.robots();
            } else {
                publicRobots = settings.has(Option.STAGING) ? robotsOfPublicSite(base, fetcher, listener) : null;
            }
        }

        /** A site that is not yet launched has no name in DNS, and so no rules. Any other failure is an outage. */
        private static @Nullable RobotsTxt robotsOfPublicSite(Url base, Fetcher fetcher, Listener listener)
                throws IOException {
            try {
                return RobotsTxt.fetch(fetcher, base);
            } catch (Failure unreachable) {
                try {
                    fetcher.settings().resolver().resolve(base.host());
                } catch (UnknownHostException e) {
                    listener.warn(
                            base.host() + " does not resolve, so the public site's robots.txt could not be applied.");
                    return null;
                }
                throw unreachable;
            }
        }

        @Override
        public Optional<Url> site() {
            return Optional.of(landing.folder());
        }

        @Override
        public Optional<RobotsTxt> publicRobots() {
            return Optional.ofNullable(publicRobots);
        }

        @Override
        public Optional<Access> access() {
            return Optional.of(new Access(fetcher, landing.robots()));
        }

        @Override
        public boolean isOwnerOfHeaders(Url url) {
            return url.sameOrigin(start);
        }

        @Override
        public void read(SourceContext context) throws IOException {
            Addresses addresses =
                    Addresses.of(landing.folder(), context.settings().baseUrl(), landing.passed());
            Url folder = addresses.toPublic(landing.folder());
            if (!folder.isUnder(context.baseUrl())) {
                throw Failure.badInput(
                        folder + " is not within " + context.baseUrl()
                                + ", and one sitemap covers one site. Build each site by itself, or give their common address with --base-url.");
            }
            WebLoader loader = new WebLoader(
                    "crawl",
                    context,
                    fetcher,
                    landing,
                    addresses,
                    context.settings().has(Option.STAGING) ? publicRobots : null);
            try (Crawler crawler = new Crawler(context, loader, folder)) {
                crawler.run(List.of(addresses.toPublic(landing.start())));
            }
        }

        @Override
        public void close() {
            fetcher.close();
        }
    }
}
