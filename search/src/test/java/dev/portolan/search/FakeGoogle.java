package dev.portolan.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.rows.Json;
import dev.portolan.builder.rows.JsonValues;
import dev.portolan.search.queries.Period;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.time.LocalDate;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** Google's token service and Search Console. It verifies signatures and scopes, and follows the discovery document. */
public final class FakeGoogle extends FakeService {
    public static final String EMAIL = "sitemaps@project.iam.example.com";
    public static final String TOKEN_PREFIX = "access-token-";

    /** One day's figures for a query on a page. */
    public record Search(LocalDate day, String query, String page, int impressions, int clicks, double position) {}

    /** The account's permission for each property. */
    public final Map<String, String> properties = new ConcurrentHashMap<>();

    /** The property to which each sitemap was submitted. */
    public final Map<String, String> submitted = new ConcurrentHashMap<>();

    public volatile List<Search> searches = List.of();

    /** For how many more listings the sitemaps are pending. */
    public final AtomicInteger pendingListings = new AtomicInteger();

    private static final KeyPair KEYS = newKeys();

    private final DiscoveryDocument discovery = new DiscoveryDocument();
    private final Map<String, String> scopes = new ConcurrentHashMap<>();

    public FakeGoogle() throws IOException {}

    public static KeyPair newKeys() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public String keyFile() {
        return keyFile(KEYS);
    }

    public String keyFile(KeyPair keys) {
        return JsonValues.toText(Map.of(
                "type",
                "service_account",
                "client_email",
                EMAIL,
                "private_key_id",
                "first",
                "token_uri",
                url("/token"),
                "private_key",
                "-----BEGIN PRIVATE KEY-----\n"
                        + Base64.getMimeEncoder(64, new byte[] {'\n'})
                                .encodeToString(keys.getPrivate().getEncoded()) + "\n-----END PRIVATE KEY-----\n"));
    }

    public static Answer error(int status, String reason, String message) {
        return Answer.of(
                status,
                Map.of(
                        "error",
                        Map.of(
                                "code",
                                status,
                                "message",
                                message,
                                "errors",
                                List.of(Map.of("domain", "global", "reason", reason)))));
    }

    @Override
    protected Answer answer(Call call) throws GeneralSecurityException {
        if (call.path().equals("/token")) {
            return signIn(call);
        }
        DiscoveryDocument.Method method = discovery.check(call);
        assertThat(scopes.get(call.headers().getFirst("Authorization")))
                .isIn((List<?>) method.description().get("scopes"));
        String id = (String) method.description().get("id");
        String property = id.endsWith("inspect")
                ? (String) call.json().get("siteUrl")
                : method.arguments().stream().findFirst().orElse(null);
        if (property != null
                && !properties
                        .getOrDefault(property, "")
                        .matches(id.endsWith("submit") ? "siteOwner|siteFullUser" : "site(?!Unverified).+")) {
            return error(403, "forbidden", "User does not have sufficient permission for site '" + property + "'.");
        }
        if (id.equals("webmasters.sitemaps.submit")) {
            submitted.put(method.arguments().get(1), property);
            return Answer.of(204, "");
        }
        Object body = switch (id) {
            case "webmasters.sites.list" ->
                unlessEmpty(
                        "siteEntry",
                        properties.entrySet().stream()
                                .map(entry -> Map.of("siteUrl", entry.getKey(), "permissionLevel", entry.getValue()))
                                .toList());
            case "webmasters.sitemaps.list" ->
                unlessEmpty("sitemap", sitemaps(call.query().get("sitemapIndex")));
            case "webmasters.searchanalytics.query" -> unlessEmpty("rows", rows(call.json()));
            case "searchconsole.urlInspection.index.inspect" ->
                Map.of(
                        "inspectionResult",
                        Map.of(
                                "indexStatusResult",
                                Map.of(
                                        "verdict",
                                        "PASS",
                                        "coverageState",
                                        "Submitted and indexed",
                                        "lastCrawlTime",
                                        "2026-03-12T18:29:06Z",
                                        "robotsTxtState",
                                        "ROBOTS_TXT_STATE_UNSPECIFIED",
                                        "googleCanonical",
                                        call.json().get("inspectionUrl"))));
            default -> throw new AssertionError("nobody asked for " + id);
        };
        discovery.conform(body, (Map<?, ?>) method.description().get("response"));
        return Answer.of(200, body);
    }

    private static Map<String, ?> unlessEmpty(String name, List<?> items) {
        return items.isEmpty() ? Map.of() : Map.of(name, items);
    }

    private Answer signIn(Call call) throws GeneralSecurityException {
        Map<String, String> form = form(call.body());
        assertThat(call.headers().getFirst("Content-Type")).isEqualTo("application/x-www-form-urlencoded");
        assertThat(form.get("grant_type")).isEqualTo("urn:ietf:params:oauth:grant-type:jwt-bearer");
        assertThat(form.get("assertion")).matches("[\\w-]+\\.[\\w-]+\\.[\\w-]+");
        String[] parts = form.get("assertion").split("\\.", -1);
        Signature signature = Signature.getInstance("SHA256withRSA");
        signature.initVerify(KEYS.getPublic());
        signature.update((parts[0] + "." + parts[1]).getBytes(UTF_8));
        if (!signature.verify(Base64.getUrlDecoder().decode(parts[2]))) {
            return Answer.of(400, Map.of("error", "invalid_grant", "error_description", "Invalid JWT Signature."));
        }
        Json claims = Json.parse(new String(Base64.getUrlDecoder().decode(parts[1]), UTF_8));
        assertThat(JsonValues.parse(new String(Base64.getUrlDecoder().decode(parts[0]), UTF_8)))
                .isEqualTo(Map.of("alg", "RS256", "typ", "JWT", "kid", "first"));
        assertThat(claims.get("iss").text()).isEqualTo(EMAIL);
        assertThat(claims.get("aud").text()).isEqualTo("https://oauth2.googleapis.com/token");
        assertThat(claims.get("exp").count() - claims.get("iat").count()).isBetween(1L, 3600L);
        String token = TOKEN_PREFIX + scopes.size();
        scopes.put("Bearer " + token, claims.get("scope").text());
        return Answer.of(200, Map.of("access_token", token, "expires_in", 3599, "token_type", "Bearer"));
    }

    private List<?> sitemaps(String index) {
        if (index != null) {
            return List.of(processed(index.replace(".xml", "-part.xml"), false));
        }
        boolean pending = pendingListings.getAndDecrement() > 0;
        return submitted.keySet().stream()
                .map(path -> pending
                        ? Map.of("path", path, "lastSubmitted", "2026-03-11T10:00:00.5Z", "isPending", true)
                        : processed(path, true))
                .toList();
    }

    private static Map<String, ?> processed(String path, boolean index) {
        return Map.of(
                "path",
                path,
                "lastDownloaded",
                "2026-03-12T18:29:06.613Z",
                "isPending",
                false,
                "isSitemapsIndex",
                index,
                "errors",
                "1",
                "warnings",
                "2",
                "contents",
                List.of(
                        Map.of("type", "web", "submitted", "1234", "indexed", "0"),
                        Map.of("type", "image", "submitted", "77", "indexed", "0")));
    }

    private List<?> rows(Map<?, ?> request) {
        Json json = Json.parse(JsonValues.toText(request));
        Period period = new Period(
                LocalDate.parse(json.get("startDate").text()),
                LocalDate.parse(json.get("endDate").text()));
        long limit = json.get("rowLimit").isPresent() ? json.get("rowLimit").count() : 1000;
        assertThat(limit).isBetween(1L, 25_000L);
        List<Json> filters = json.get("dimensionFilterGroups").items().stream()
                .flatMap(group -> group.get("filters").items().stream())
                .toList();
        filters.forEach(filter -> assertThat(filter.get("dimension").text() + " "
                        + filter.get("operator").text())
                .isEqualTo("page contains"));
        List<String> dimensions =
                json.get("dimensions").items().stream().map(Json::text).toList();
        Map<List<String>, List<Search>> groups = searches.stream()
                .filter(search -> period.contains(search.day())
                        && filters.stream()
                                .allMatch(filter -> search.page()
                                        .contains(filter.get("expression").text())))
                .collect(Collectors.groupingBy(
                        search -> dimensions.stream()
                                .map(
                                        Map.of(
                                                "date",
                                                search.day().toString(),
                                                "query",
                                                search.query(),
                                                "page",
                                                search.page())::get)
                                .toList(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return groups.entrySet().stream()
                .skip(json.get("startRow").count())
                .limit(limit)
                .map(group -> {
                    double impressions = group.getValue().stream()
                            .mapToDouble(Search::impressions)
                            .sum();
                    double clicks = group.getValue().stream()
                            .mapToDouble(Search::clicks)
                            .sum();
                    return Map.of(
                            "keys",
                            group.getKey(),
                            "impressions",
                            impressions,
                            "clicks",
                            clicks,
                            "ctr",
                            clicks / impressions,
                            "position",
                            group.getValue().stream()
                                            .mapToDouble(search -> search.position() * search.impressions())
                                            .sum()
                                    / impressions);
                })
                .toList();
    }
}
