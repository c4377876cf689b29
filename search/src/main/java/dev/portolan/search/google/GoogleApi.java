package dev.portolan.search.google;

import dev.portolan.builder.rows.Json;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.engine.ApiClient.Answer;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import okhttp3.FormBody;
import okhttp3.Request;
import okhttp3.RequestBody;

/** Signed calls of the Search Console API, and what their errors mean. */
final class GoogleApi {
    /** Google counts days, of searches and of quotas, in this zone. */
    static final ZoneId ZONE = ZoneId.of("America/Los_Angeles");

    private static final String WRITE_SCOPE = "https://www.googleapis.com/auth/webmasters";
    private static final String READ_SCOPE = WRITE_SCOPE + ".readonly";
    private static final Set<String> QUOTA_REASONS = Set.of(
            "rateLimitExceeded", "userRateLimitExceeded", "quotaExceeded", "dailyLimitExceeded", "RESOURCE_EXHAUSTED");

    private final ApiClient client;
    private final ServiceAccount account;
    private final Url root;
    private final Clock clock;
    private String scope = READ_SCOPE;
    private String token = "";
    private Instant renewAt = Instant.MIN;

    GoogleApi(ApiClient client, ServiceAccount account, Url root, Clock clock) {
        this.client = client;
        this.account = account;
        this.root = root.asFolder();
        this.clock = clock;
    }

    /** Makes later calls with a token that may also write. */
    void allowWriting() {
        scope = WRITE_SCOPE;
        renewAt = Instant.MIN;
    }

    Json get(String path, String property) throws IOException {
        return object(call(ApiClient.request(root + path), property));
    }

    Json post(String path, Map<String, ?> body, String property) throws IOException {
        return object(call(ApiClient.post(root + path, body), property));
    }

    void put(String path, String property) throws IOException {
        call(ApiClient.request(root + path).put(RequestBody.EMPTY), property);
    }

    /** Says how to let the account into a property. */
    String howToGrant(String property) {
        return "In Search Console, choose " + property + ", open Settings > Users and permissions > Add user, and add "
                + account.email() + " with the permission Full.";
    }

    /** A proxy's page of HTML must not pass for an answer without rows. */
    private Json object(Answer answer) {
        if (!answer.json().isObject()) {
            throw client.unexpected(answer, "");
        }
        return answer.json();
    }

    private Answer call(Request.Builder request, String property) throws IOException {
        Answer answer = client.send(request.header("Authorization", "Bearer " + token()), GoogleApi::isQuota);
        if (answer.isSuccess()) {
            return answer;
        }
        String words = answer.json().get("error").get("message").text();
        String evidence = client.evidence(answer, words);
        if (isQuota(answer)) {
            throw client.failure(
                    "a quota of the Search Console API is used up; try again in 15 minutes, or tomorrow " + evidence);
        }
        if (reasons(answer).anyMatch(Set.of("accessNotConfigured", "SERVICE_DISABLED")::contains)) {
            throw client.failure(
                    "the project of " + account.email() + " has not enabled the API " + evidence
                            + ". In the Google Cloud console, open APIs & Services > Library, and enable Google Search Console API.");
        }
        if (answer.status() == 401 || answer.status() == 403) {
            throw client.failure(
                    "Search Console refused " + account.email() + " " + evidence + ". " + howToGrant(property));
        }
        throw client.unexpected(answer, words);
    }

    private static boolean isQuota(Answer answer) {
        return reasons(answer).anyMatch(QUOTA_REASONS::contains);
    }

    /** Errors come in an old shape with {@code errors}, a new one with {@code status} and {@code details}, or both. */
    private static Stream<String> reasons(Answer answer) {
        Json error = answer.json().get("error");
        return Stream.concat(
                Stream.of(error.get("status").text()),
                Stream.of("errors", "details")
                        .flatMap(list -> error.get(list).items().stream())
                        .map(item -> item.get("reason").text()));
    }

    private String token() throws IOException {
        Instant now = clock.instant();
        if (now.isBefore(renewAt)) {
            return token;
        }
        String assertion = account.assertion(scope, now);
        client.hide(assertion);
        Answer answer = client.send(
                ApiClient.request(account.tokenEndpoint().toString())
                        .post(new FormBody.Builder()
                                .add("grant_type", "urn:ietf:params:oauth:grant-type:jwt-bearer")
                                .add("assertion", assertion)
                                .build()),
                any -> false);
        Json json = answer.json();
        token = json.get("access_token").text();
        if (!answer.isSuccess() || !token.matches("[!-~]+")) {
            String words = json.get("error").text() + " "
                    + json.get("error_description").text();
            throw answer.status() == 400 || answer.status() == 401
                    ? client.failure(
                            "Google would not sign in " + account.email() + " " + client.evidence(answer, words)
                                    + ". Check that the key has not been deleted, and that this machine's clock is right.")
                    : client.unexpected(answer, words.strip());
        }
        client.hide(token);
        // Half its life leaves room for any retries of the request that carries it.
        renewAt = now.plusSeconds(Math.min(3600, json.get("expires_in").count()) / 2);
        return token;
    }
}
