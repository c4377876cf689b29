package dev.portolan.search.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.fetch.ServiceCalls;
import dev.portolan.builder.rows.Json;
import dev.portolan.builder.rows.JsonValues;
import dev.portolan.protocol.sort.Background;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSource;

/** Calls the engines' APIs, retrying what may pass. Whatever it says of a failure is free of the secrets that it knows. */
public final class ApiClient implements Closeable {
    /** How often one request is tried. The pause between tries doubles, or is what the service asks for. */
    public static final int ATTEMPTS = 5;

    /** The largest answer, after decompression. */
    private static final int MAX_BYTES = 64 << 20;

    private static final int MAX_QUOTED = 400;

    /** An answer with any status. Its {@code json} is not present if the body is something else. */
    public record Answer(int status, Json json) {
        public boolean isSuccess() {
            return status / 100 == 2;
        }
    }

    private final FetchSettings settings;
    private final ServiceCalls calls;
    private final Set<String> secrets = ConcurrentHashMap.newKeySet();

    public ApiClient(FetchSettings settings) {
        this.settings = settings;
        this.calls = new ServiceCalls(settings);
    }

    /** Starts a GET request. */
    public static Request.Builder request(String address) {
        HttpUrl url = HttpUrl.parse(address);
        if (url == null) {
            throw Failure.badInput("an endpoint is no usable address; give it as https://host/path");
        }
        return new Request.Builder().url(url);
    }

    /** Starts a POST request with a JSON body. */
    public static Request.Builder post(String address, Map<String, ?> body) {
        return request(address)
                .post(RequestBody.create(JsonValues.toText(body), MediaType.get("application/json; charset=utf-8")));
    }

    /** Encodes text as one path segment or query value. */
    public static String encode(Object text) {
        return URLEncoder.encode(text.toString(), UTF_8).replace("+", "%20");
    }

    /** Keeps this text out of all later messages. */
    public void hide(String secret) {
        secrets.add(secret);
    }

    /**
     * Sends a request, again after 429, 5xx or a broken connection, and returns the last answer.
     *
     * @param passing tells which other answers are worth another try
     * @throws Failure if no answer came
     */
    public Answer send(Request.Builder request, Predicate<Answer> passing) throws InterruptedIOException {
        long pause = settings.retryPause().toMillis();
        for (int attempt = 1; ; attempt++, pause *= 2) {
            Duration asked = Duration.ZERO;
            try (Response response = calls.call(request).execute()) {
                Answer answer = read(response);
                asked = ServiceCalls.retryAfter(response).orElse(Duration.ZERO);
                boolean again = answer.status() == 429 || answer.status() >= 500 || passing.test(answer);
                if (!again || attempt == ATTEMPTS || !Fetcher.isBearable(asked)) {
                    return answer;
                }
            } catch (IOException e) {
                if (attempt == ATTEMPTS) {
                    throw failure(request.build().url().host() + " gave no answer in " + ATTEMPTS + " tries: "
                            + quote(Failure.describe(e)));
                }
            }
            sleep(Duration.ofMillis(Math.max(
                    asked.toMillis(), pause + ThreadLocalRandom.current().nextLong(pause / 2 + 1))));
        }
    }

    private Answer read(Response response) throws IOException {
        BufferedSource body = response.body().source();
        if (body.request(MAX_BYTES + 1L)) {
            throw failure(response.request().url().host() + " sent an answer of more than " + MAX_BYTES + " bytes");
        }
        return new Answer(response.code(), Json.parse(body.readUtf8().replaceFirst("^\uFEFF", "")));
    }

    /** Waits, unless the thread is interrupted. */
    public static void sleep(Duration time) throws InterruptedIOException {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            throw Background.interrupted();
        }
    }

    /** Returns the failure for an answer that has no meaning of its own in an API. */
    public Failure unexpected(Answer answer, String words) {
        String meaning = answer.status() == 429
                ? "the rate limit was reached; try again later"
                : answer.status() >= 500
                        ? "the service is failing; try again later"
                        : answer.status() == 410
                                ? "this endpoint is gone for good, as the old ping addresses are; check the endpoint"
                                : words.isEmpty() || answer.status() == 404
                                        ? "the answer is not what this API gives; check the endpoint"
                                        : "the request was refused";
        return failure(meaning + " " + evidence(answer, words));
    }

    /** Returns an answer's status and the service's own words, in brackets. */
    public String evidence(Answer answer, String words) {
        return "(HTTP " + answer.status() + (words.isBlank() ? "" : ": " + quote(words)) + ")";
    }

    public Failure failure(String message) {
        return Failure.unavailable(Secrets.hide(message, secrets));
    }

    private String quote(String words) {
        String line = Secrets.hide(words, secrets).strip().replaceAll("\\s+", " ");
        return line.length() > MAX_QUOTED ? line.substring(0, MAX_QUOTED) + "..." : line;
    }

    @Override
    public void close() {
        calls.close();
    }
}
