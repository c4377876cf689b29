package dev.portolan.search.bing;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rows.Json;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.engine.Published;
import dev.portolan.search.queries.Facet;
import dev.portolan.search.queries.Figures;
import dev.portolan.search.queries.Period;
import dev.portolan.search.queries.QueryWriter;
import dev.portolan.search.status.EngineView;
import dev.portolan.search.status.SitemapView;
import dev.portolan.search.webmaster.WebmasterTools;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Bing Webmaster Tools, as one API key sees it. Yahoo's results come from Bing. */
public final class BingWebmaster implements WebmasterTools {
    public static final String ENDPOINT = "https://ssl.bing.com/webmaster/api.svc/json/";

    /** What each bit of an issue means, from the lowest. */
    private static final List<String> PROBLEMS = List.of(
            "permanent redirect",
            "temporary redirect",
            "client error",
            "server error",
            "blocked by robots.txt",
            "malware",
            "important page blocked by robots.txt",
            "DNS failure",
            "timeout");

    private final BingApi api;
    private final Clock clock;

    public BingWebmaster(ApiClient client, String key, Url endpoint, Clock clock) {
        this.api = new BingApi(client, key, endpoint);
        this.clock = clock;
    }

    @Override
    public Engine engine() {
        return Engine.BING;
    }

    @Override
    public String submit(Build build) throws IOException {
        String site = siteOf(build);
        api.post(
                "SubmitFeed",
                Map.of("siteUrl", site, "feedUrl", build.sitemapUrl().toString()));
        return site;
    }

    @Override
    public EngineView status(Build build) throws IOException {
        String site = siteOf(build);
        Map<String, String> ofSite = Map.of("siteUrl", site);
        Map<String, SitemapView> views = new LinkedHashMap<>();
        for (Json feed : api.get("GetFeeds", ofSite)) {
            SitemapView view = view(feed, "");
            views.putIfAbsent(view.url(), view);
            if (feed.get("Type").text().toLowerCase(Locale.ROOT).contains("index")) {
                for (Json part : api.get("GetFeedDetails", Map.of("siteUrl", site, "feedUrl", view.url()))) {
                    views.putIfAbsent(part.get("Url").text(), view(part, view.url()));
                }
            }
        }
        EngineView.Crawl crawl = api.get("GetCrawlStats", ofSite).stream()
                .flatMap(row -> day(row)
                        .map(day -> new EngineView.Crawl(
                                day,
                                row.get("CrawledPages").count(),
                                row.get("CrawlErrors").count(),
                                row.get("InIndex").count(),
                                row.get("BlockedByRobotsTxt").count()))
                        .stream())
                .max(Comparator.comparing(EngineView.Crawl::day))
                .orElse(null);
        return new EngineView(
                engine(),
                site,
                clock.instant().truncatedTo(ChronoUnit.SECONDS),
                List.copyOf(views.values()),
                crawl,
                api.get("GetCrawlIssues", ofSite).stream()
                        .map(BingWebmaster::issue)
                        .toList());
    }

    /** The status is free text, in which all but a few known words is a complaint. */
    private static SitemapView view(Json feed, String index) {
        String status = feed.get("Status").text().strip();
        Instant lastRead = BingApi.time(feed.get("LastCrawled"))
                .map(OffsetDateTime::toInstant)
                .orElse(null);
        boolean waiting = status.matches("(?i)pending|processing|submitted");
        boolean failed = !waiting && !status.matches("(?i)success|");
        return new SitemapView(
                feed.get("Url").text(),
                index,
                waiting || (!failed && lastRead == null),
                BingApi.time(feed.get("Submitted"))
                        .map(OffsetDateTime::toInstant)
                        .orElse(null),
                lastRead,
                feed.get("UrlCount").count(),
                failed ? 1 : 0,
                0,
                failed ? status : "");
    }

    private static EngineView.Issue issue(Json row) {
        long bits = row.get("Issues").count();
        return new EngineView.Issue(
                row.get("Url").text(),
                row.get("HttpCode").count(),
                row.get("InLinks").count(),
                IntStream.range(0, PROBLEMS.size())
                        .filter(bit -> (bits & (1L << bit)) != 0)
                        .mapToObj(PROBLEMS::get)
                        .toList());
    }

    /** Bing takes no period and does not page: it sends all that it keeps. */
    @Override
    public long fetchSearches(SiteState state, @Nullable Period period, Listener listener) throws IOException {
        Build build = Published.in(state);
        Map<String, String> ofSite = Map.of("siteUrl", siteOf(build));
        return QueryWriter.replace(state, engine(), writer -> {
            store(Facet.SITE, api.get("GetRankAndTrafficStats", ofSite), period, writer);
            store(Facet.QUERY, api.get("GetQueryStats", ofSite), period, writer);
            store(Facet.PAGE, api.get("GetPageStats", ofSite), period, writer);
        });
    }

    private static void store(Facet facet, List<Json> rows, @Nullable Period period, QueryWriter writer) {
        for (Json row : rows) {
            day(row).filter(day -> period == null || period.contains(day))
                    .ifPresent(day -> writer.add(
                            facet,
                            Period.of(day),
                            facet == Facet.SITE ? "" : row.get("Query").text(),
                            new Figures(
                                    row.get("Impressions").count(),
                                    row.get("Clicks").count(),
                                    row.get("AvgImpressionPosition").number())));
        }
    }

    private static Optional<LocalDate> day(Json row) {
        return BingApi.time(row.get("Date")).map(OffsetDateTime::toLocalDate);
    }

    /** Finds the account's narrowest site that holds ours; failing that, one that differs only in its scheme or "www". */
    private String siteOf(Build build) throws IOException {
        Url ours = build.baseUrl();
        Json best = api.get("GetUserSites", Map.of()).stream()
                .filter(site -> folderOf(site)
                        .filter(folder -> bare(ours).startsWith(bare(folder)))
                        .isPresent())
                .max(Comparator.comparing((Json site) -> site.get("IsVerified").isTrue())
                        .thenComparing(
                                site -> folderOf(site).filter(ours::isUnder).isPresent())
                        .thenComparing(site -> site.get("Url").text().length()))
                .orElseThrow(() -> Failure.unavailable("the key's account has no site that holds " + ours
                        + ". Add it in Bing Webmaster Tools, or import it there from Search Console."));
        if (!best.get("IsVerified").isTrue()) {
            throw Failure.unavailable(
                    best.get("Url").text() + " is not verified in Bing Webmaster Tools. Publish its code with"
                            + " 'portolan build --bing-verification CODE', then press Verify there.");
        }
        return best.get("Url").text();
    }

    private static Optional<Url> folderOf(Json site) {
        return Url.tryParse(site.get("Url").text()).map(Url::asFolder);
    }

    private static String bare(Url url) {
        return url.toString().replaceFirst("^https?://(www\\.)?", "");
    }
}
