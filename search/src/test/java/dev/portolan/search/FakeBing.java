package dev.portolan.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.rows.JsonValues;
import dev.portolan.protocol.url.Url;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Bing's JSON API, with its wrapped answers, its dates, and its errors under HTTP 400. */
public final class FakeBing extends FakeService {
    public static final String KEY = "0123456789abcdef0123456789abcdef";

    /** Whether each of the account's sites is verified. */
    public final Map<String, Boolean> sites = new ConcurrentHashMap<>();

    /** The site to which each sitemap was submitted. */
    public final Map<String, String> submitted = new ConcurrentHashMap<>();

    /** What each method of reading returns; by default no rows. */
    public final Map<String, List<Map<String, ?>>> rows = new ConcurrentHashMap<>();

    private static final String ROOT = "/webmaster/api.svc/json/";

    public Url endpoint() {
        return url(ROOT);
    }

    public static Answer error(int status, int code, String message) {
        return Answer.of(status, Map.of("ErrorCode", code, "Message", message));
    }

    /** Returns a day as Bing writes it: its start in Pacific time. */
    public static String date(String day) {
        return "/Date("
                + LocalDate.parse(day)
                        .atStartOfDay(ZoneOffset.ofHours(-7))
                        .toInstant()
                        .toEpochMilli() + "-0700)/";
    }

    public static Map<String, ?> search(String day, String query, int impressions, int clicks, int position) {
        return Map.of(
                "__type",
                "QueryStats:#Microsoft.Bing.Webmaster.Api",
                "Date",
                date(day),
                "Query",
                query,
                "Impressions",
                impressions,
                "Clicks",
                clicks,
                "AvgImpressionPosition",
                position,
                "AvgClickPosition",
                -1);
    }

    @Override
    protected Answer answer(Call call) {
        assertThat(call.path()).startsWith(ROOT);
        String method = call.path().substring(ROOT.length());
        assertThat(call.method()).isEqualTo(method.startsWith("Get") ? "GET" : "POST");
        if (!KEY.equals(call.query().get("apikey"))) {
            return error(400, 3, "ERROR!!! InvalidApiKey");
        }
        if (method.equals("GetUserSites")) {
            return wrapped(sites.entrySet().stream()
                    .map(site -> Map.of("Url", site.getKey(), "IsVerified", site.getValue()))
                    .toList());
        }
        Map<?, ?> input = call.method().equals("GET") ? call.query() : call.json();
        if (!sites.getOrDefault((String) input.get("siteUrl"), false)) {
            return error(400, 14, "NotAuthorized");
        }
        if (method.equals("SubmitFeed")) {
            submitted.put((String) input.get("feedUrl"), (String) input.get("siteUrl"));
            return Answer.of(200, "{\"d\":null}");
        }
        assertThat(method).matches("Get(Feeds|FeedDetails|(Query|Page|RankAndTraffic|Crawl)Stats|CrawlIssues)");
        assertThat(input.containsKey("feedUrl")).isEqualTo(method.equals("GetFeedDetails"));
        return wrapped(rows.getOrDefault(method, List.of()));
    }

    private static Answer wrapped(List<?> items) {
        return Answer.of(200, JsonValues.toText(Map.of("d", items)).replace("/", "\\/"));
    }
}
