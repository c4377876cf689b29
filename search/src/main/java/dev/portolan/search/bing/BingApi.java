package dev.portolan.search.bing;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rows.Json;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.engine.ApiClient.Answer;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Request;

/** Calls of Bing's JSON API. Its errors come under any status, 200 included, and its key stands in every address. */
final class BingApi {
    private static final int INTERNAL_ERROR = 1;
    private static final int INVALID_KEY = 3;
    private static final int USER_THROTTLED = 4;
    private static final int HOST_THROTTLED = 5;
    private static final int ALREADY_EXISTS = 12;
    private static final int NOT_AUTHORIZED = 14;

    /** The number is the instant; the offset only says which local day is meant. */
    private static final Pattern DATE = Pattern.compile("/Date\\(([0-9]{1,14})([+-](?:0[0-9]|1[0-4])[0-5][0-9])?\\)/");

    private final ApiClient client;
    private final String key;
    private final Url root;

    BingApi(ApiClient client, String key, Url root) {
        if (!key.matches("[!-~]+")) {
            throw Failure.badInput(
                    "the Bing API key must be one word of ASCII text. Copy it again from Settings > API access in Bing Webmaster Tools.");
        }
        this.client = client;
        this.key = key;
        this.root = root.asFolder();
        client.hide(key);
    }

    /** Reads one of Bing's times. For "never" it sends one before 1970, which is empty here. */
    static Optional<OffsetDateTime> time(Json value) {
        Matcher date = DATE.matcher(value.text());
        return date.matches()
                ? Optional.of(Instant.ofEpochMilli(Long.parseLong(date.group(1)))
                        .atOffset(ZoneOffset.of(requireNonNullElse(date.group(2), "Z"))))
                : Optional.empty();
    }

    List<Json> get(String method, Map<String, String> parameters) throws IOException {
        return call(ApiClient.request(address(method, parameters))).items();
    }

    void post(String method, Map<String, String> body) throws IOException {
        call(ApiClient.post(address(method, Map.of()), body));
    }

    private String address(String method, Map<String, String> parameters) {
        StringBuilder address = new StringBuilder(root + method + "?apikey=" + ApiClient.encode(key));
        parameters.forEach(
                (name, value) -> address.append('&').append(name).append('=').append(ApiClient.encode(value)));
        return address.toString();
    }

    private Json call(Request.Builder request) throws IOException {
        Answer answer = client.send(
                request,
                each -> Set.of(INTERNAL_ERROR, USER_THROTTLED, HOST_THROTTLED).contains(code(each)));
        int code = code(answer);
        if (code == ALREADY_EXISTS
                || (code == 0 && answer.isSuccess() && answer.json().isObject())) {
            return answer.json().get("d");
        }
        String words = answer.json().get("Message").text().replaceFirst("^ERROR!!! *", "");
        String evidence = client.evidence(answer, words);
        throw switch (code) {
            case INVALID_KEY ->
                client.failure("Bing does not know the API key " + evidence
                        + ". Copy it again from Settings > API access in Bing Webmaster Tools.");
            case USER_THROTTLED, HOST_THROTTLED ->
                client.failure("the rate limit was reached; try again later " + evidence);
            case NOT_AUTHORIZED ->
                client.failure("the key's account may not do this for the site " + evidence
                        + ". In Bing Webmaster Tools, give it the role Read/Write under User management.");
            default -> client.unexpected(answer, words);
        };
    }

    private static int code(Answer answer) {
        return (int) answer.json().get("ErrorCode").count();
    }
}
