package dev.portolan.search.google;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rows.Json;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.engine.Published;
import dev.portolan.search.queries.Period;
import dev.portolan.search.status.EngineView;
import dev.portolan.search.status.SitemapView;
import dev.portolan.search.webmaster.WebmasterTools;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Google Search Console, as one service account sees it. */
public final class SearchConsole implements WebmasterTools {
    public static final String ENDPOINT = "https://searchconsole.googleapis.com/";

    private final GoogleApi api;
    private final ServiceAccount account;
    private final Clock clock;

    public SearchConsole(ApiClient client, ServiceAccount account, Url endpoint, Clock clock) {
        this.api = new GoogleApi(client, account, endpoint, clock);
        this.account = account;
        this.clock = clock;
    }

    @Override
    public Engine engine() {
        return Engine.GOOGLE;
    }

    @Override
    public String submit(Build build) throws IOException {
        api.allowWriting();
        Property property = propertyOf(build);
        api.put(property.path() + "/sitemaps/" + ApiClient.encode(build.sitemapUrl()), property.name());
        return property.name();
    }

    @Override
    public EngineView status(Build build) throws IOException {
        Property property = propertyOf(build);
        Map<String, SitemapView> views = new LinkedHashMap<>();
        for (Json sitemap : sitemaps(property, "")) {
            SitemapView view = view(sitemap, "");
            views.putIfAbsent(view.url(), view);
            if (sitemap.get("isSitemapsIndex").isTrue()) {
                for (Json part : sitemaps(property, "?sitemapIndex=" + ApiClient.encode(view.url()))) {
                    views.putIfAbsent(part.get("path").text(), view(part, view.url()));
                }
            }
        }
        return new EngineView(
                engine(),
                property.name(),
                clock.instant().truncatedTo(ChronoUnit.SECONDS),
                List.copyOf(views.values()),
                null,
                List.of());
    }

    private List<Json> sitemaps(Property property, String query) throws IOException {
        return api.get(property.path() + "/sitemaps" + query, property.name())
                .get("sitemap")
                .items();
    }

    /** Images, videos and news are counted beside the pages that hold them, so only the pages are taken. */
    private static SitemapView view(Json sitemap, String index) {
        long pages = sitemap.get("contents").items().stream()
                .filter(content -> content.get("type").text().equalsIgnoreCase("web"))
                .mapToLong(content -> content.get("submitted").count())
                .sum();
        return new SitemapView(
                sitemap.get("path").text(),
                index,
                sitemap.get("isPending").isTrue(),
                sitemap.get("lastSubmitted").instant(),
                sitemap.get("lastDownloaded").instant(),
                pages,
                sitemap.get("errors").count(),
                sitemap.get("warnings").count(),
                "");
    }

    @Override
    public long fetchSearches(SiteState state, @Nullable Period period, Listener listener) throws IOException {
        Build build = Published.in(state);
        return new SearchAnalytics(api, propertyOf(build), build.baseUrl(), today()).fetch(state, period, listener);
    }

    /**
     * Asks what Google's index holds of a page of the build's site.
     *
     * @throws Failure also if today's inspections are used up
     */
    public Inspection inspect(Path stateFolder, Build build, Url page) throws IOException {
        InspectionQuota quota = new InspectionQuota(stateFolder, today());
        quota.requireSome();
        Property property = propertyOf(build);
        if (!property.covers(page)) {
            throw Failure.badInput(
                    page + " is outside the property " + property.name() + ", so Google cannot be asked about it.");
        }
        int left = quota.takeOne();
        return Inspection.of(
                api.post(
                                "v1/urlInspection/index:inspect",
                                Map.of("inspectionUrl", page.toString(), "siteUrl", property.name()),
                                property.name())
                        .get("inspectionResult"),
                left);
    }

    private LocalDate today() {
        return LocalDate.ofInstant(clock.instant(), GoogleApi.ZONE);
    }

    private Property propertyOf(Build build) throws IOException {
        Url site = build.baseUrl();
        String wanted = "the property of " + site;
        List<Property> listed = api.get("webmasters/v3/sites", wanted).get("siteEntry").items().stream()
                .map(Property::of)
                .toList();
        return Property.choose(listed, site, build.sitemapUrl())
                .orElseThrow(() -> Failure.unavailable(account.email() + " has access to no property that holds " + site
                        + (listed.isEmpty()
                                ? ""
                                : listed.stream()
                                        .limit(10)
                                        .map(property ->
                                                property.name() + (property.isVerified() ? "" : ", unverified"))
                                        .collect(Collectors.joining("; ", " (it has ", ")")))
                        + ". " + api.howToGrant(wanted)));
    }
}
