package dev.portolan.report.links;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.Ask;
import dev.portolan.builder.fetch.FetchOutcome;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.fetch.RobotsTxt;
import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.UrlRules;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks links to other sites: many hosts at once, but each by its robots.txt, one request at a time and with pauses. */
final class OutsideHosts implements Closeable {
    private static final double REQUESTS_A_SECOND = 5;

    /** A host that is slow, or wants long pauses, must not hold a build up for hours. */
    private static final Duration TIME_FOR_HOST = Duration.ofMinutes(3);

    /** After this many links in a row with no answer or a 429, a host is left alone. */
    private static final int MAX_REBUFFS = 3;

    private final SourceContext context;
    private final Checks checks;
    private final List<Url> ofOneHost = new ArrayList<>();
    private @Nullable Fetcher fetcher;

    OutsideHosts(SourceContext context, Checks checks) {
        this.context = context;
        this.checks = checks;
    }

    /** Adds an address, which must sort after the last one. */
    void add(Url url) throws IOException {
        if (!ofOneHost.isEmpty() && !ofOneHost.get(0).sameOrigin(url)) {
            finish();
        }
        ofOneHost.add(url);
    }

    /** Starts on the addresses that are still held. */
    void finish() throws IOException {
        if (!ofOneHost.isEmpty()) {
            List<Url> urls = List.copyOf(ofOneHost);
            ofOneHost.clear();
            Fetcher shared = fetcher();
            checks.start(() -> check(urls, shared));
        }
    }

    /** Anyone may have put a link on a public site, so it must not lead into the network that the build runs in. */
    private Fetcher fetcher() {
        if (fetcher == null) {
            FetchSettings own = context.settings().fetch();
            FetchSettings polite = own.withoutHeaders()
                    .withPace(1, own.rate() > 0 ? Math.min(own.rate(), REQUESTS_A_SECOND) : REQUESTS_A_SECOND);
            fetcher = Fetcher.isPrivate(context.baseUrl(), own)
                    ? new Fetcher(polite, null)
                    : Fetcher.publicOnly(polite, null);
        }
        return fetcher;
    }

    private void check(List<Url> urls, Fetcher fetcher) throws IOException {
        long deadline = System.nanoTime() + TIME_FOR_HOST.toNanos();
        RobotsTxt robots = robotsOf(urls.get(0), fetcher);
        boolean bearable = Fetcher.isBearable(robots.crawlDelay());
        if (bearable) {
            fetcher.keepApart(urls.get(0), robots.crawlDelay());
        }
        int rebuffs = 0;
        for (Url url : urls) {
            Optional<Skip> against = UrlRules.closedToUs(url, robots).or(() -> UrlRules.againstRequesting(url));
            if (against.isPresent()) {
                checks.done(Optional.of(LinkFault.unjudged(url, 0, against.get().detail())));
            } else if (rebuffs >= MAX_REBUFFS) {
                checks.done(Optional.of(
                        LinkFault.unjudged(url, 0, "was not requested, as its host kept failing or refusing")));
            } else if (!bearable || System.nanoTime() - deadline > 0) {
                checks.done(Optional.of(LinkFault.unjudged(
                        url,
                        0,
                        "was not requested, as its host would take over " + TIME_FOR_HOST.toMinutes() + " minutes")));
            } else {
                FetchOutcome outcome = fetcher.follow(url, Ask.HEADERS);
                boolean rebuffed = outcome instanceof FetchOutcome.Answered answer
                        ? answer.status() == 429
                        : outcome.isPassingFailure();
                rebuffs = rebuffed ? rebuffs + 1 : 0;
                // Many sites send a client that keeps no cookies round in circles.
                checks.done(
                        outcome instanceof FetchOutcome.Answered last && last.isRedirect()
                                ? Optional.of(LinkFault.unjudged(url, last.status(), "redirects, and leads to no page"))
                                : LinkFault.of(url, outcome));
            }
        }
    }

    /** If robots.txt cannot be had, the host may be gone, which is just what the links are then asked to show. */
    private static RobotsTxt robotsOf(Url url, Fetcher fetcher) throws IOException {
        try {
            return RobotsTxt.fetch(fetcher, url);
        } catch (Failure unreachable) {
            return RobotsTxt.parse(url, new byte[0], fetcher.settings().robotName());
        }
    }

    @Override
    public void close() {
        if (fetcher != null) {
            fetcher.close();
        }
    }
}
