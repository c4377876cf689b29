package dev.portolan.builder.fetch;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.sort.Background;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import okhttp3.Call;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okhttp3.Response;
import okio.BufferedSource;
import org.jspecify.annotations.Nullable;

/**
 * Fetches politely, from any number of threads: each host is paced, passing failures are retried, and time and size are
 * bounded. No Accept-Language is sent and no cookie kept unasked, so that answers do not depend on order.
 */
public final class Fetcher implements Closeable {
    /** Googlebot follows as many. */
    public static final int MAX_REDIRECTS = 10;

    /** The longest Retry-After that is waited for. */
    public static final Duration MAX_RETRY_AFTER = Duration.ofSeconds(60);

    private static final int ATTEMPTS = 3;
    private static final int ATTEMPTS_WHEN_RATE_LIMITED = 5;
    private static final int ATTEMPTS_WHEN_TIMED_OUT = 2;
    /** Enough of an error page to recognise a bot challenge. */
    private static final int ERROR_BYTES = 64 * 1024;

    private static final Duration DOWNLOAD_TIME = Duration.ofMinutes(10);

    /**
     * How a host is doing.
     *
     * @param silence the time since its last good answer, less the pauses that it asked for
     * @param slowest the longest that it has taken over a good answer
     */
    public record Health(Duration silence, Duration slowest) {}

    /**
     * A body that is being downloaded. The caller closes it.
     *
     * @param answer the last answer, after any redirects; its own body is empty
     * @param body the decompressed body, of any length
     */
    public record Download(FetchOutcome.Answered answer, InputStream body) implements Closeable {
        @Override
        public void close() throws IOException {
            body.close();
        }
    }

    private final FetchSettings settings;
    private final Credentials credentials;
    private final Transport transport;
    private final Map<String, HostGate> gates = new ConcurrentHashMap<>();
    private final Map<String, HttpUrl> roots = new ConcurrentHashMap<>();

    /** Makes a fetcher that sends the settings' headers to the origin of {@code owner} alone, or to none for null. */
    public Fetcher(FetchSettings settings, @Nullable Url owner) {

        this.settings = settings;
        this.credentials = new Credentials(settings.headers(), owner);
        this.transport = new Transport(settings, settings.resolver());
    }

    /** Makes a fetcher that refuses private, loopback and link-local addresses, checked as each connection is made. */
    public static Fetcher publicOnly(FetchSettings settings, @Nullable Url owner) {
        return new Fetcher(settings.publicOnly(), owner);
    }

    /** Tells whether the address's host is known to be inside a private network. */
    public static boolean isPrivate(Url url, FetchSettings settings) {
        try {
            return settings.resolver().resolve(url.host()).stream().allMatch(AddressGuard::isPrivate);
        } catch (UnknownHostException e) {
            return false;
        }
    }

    /** Interrupts a thread, and breaks off the request that it may be waiting for. */
    public static void interrupt(Thread thread) {
        Transport.interrupt(thread);
    }

    public FetchSettings settings() {
        return settings;
    }

    /** Sends this answer's cookies with later requests. */
    public void keepCookiesOf(FetchOutcome.Answered answer) {
        credentials.keepCookiesOf(answer);
    }

    /** Keeps this long between the starts of requests to the address's host. */
    public void keepApart(Url url, Duration delay) {
        gate(url).keepApart(delay);
    }

    public Health health(Url url) {
        return gate(url).health();
    }

    /** Fetches one address, following no redirect. */
    public FetchOutcome fetch(Url url, Ask ask) throws InterruptedIOException {
        return withRetries(url, ask, limit -> exchange(url, ask, ask.body() == Ask.Body.NONE, limit));
    }

    /** Fetches an address and up to {@link #MAX_REDIRECTS} that it leads to; past that, the last redirect is returned. */
    public FetchOutcome follow(Url url, Ask ask) throws InterruptedIOException {
        return following(url, next -> fetch(next, ask));
    }

    /**
     * Starts a download of any size, following redirects. The answer may have any status.
     *
     * @throws IOException if no answer came; the message says why
     */
    public Download download(Url url) throws IOException {
        AtomicReference<InputStream> open = new AtomicReference<>();
        FetchOutcome outcome = following(
                url,
                next -> withRetries(next, Ask.PAGE, limit -> {
                    InputStream earlier = open.getAndSet(null);
                    if (earlier != null) {
                        earlier.close();
                    }
                    SteadyCall call =
                            new SteadyCall(transport.call(request(next, Ask.file(0), false), DOWNLOAD_TIME), limit);
                    Response response = call.execute();
                    open.set(call.bodyOf(response));
                    return answer(next, response, new byte[0]);
                }));
        if (outcome instanceof FetchOutcome.Answered answer) {
            return new Download(answer, requireNonNull(open.get()));
        }
        throw new IOException(url + " " + outcome.describe());
    }

    private interface Step<T> {
        FetchOutcome take(T input) throws IOException;
    }

    private interface Hop {
        FetchOutcome fetch(Url url) throws InterruptedIOException;
    }

    private static FetchOutcome following(Url url, Hop hop) throws InterruptedIOException {
        FetchOutcome outcome = hop.fetch(url);
        for (int hops = 0;
                hops < MAX_REDIRECTS
                        && outcome instanceof FetchOutcome.Answered answer
                        && answer.redirectTarget().isPresent();
                hops++) {
            outcome = hop.fetch(answer.redirectTarget().orElseThrow());
        }
        return outcome;
    }

    private FetchOutcome withRetries(Url url, Ask ask, Step<Duration> attempt) throws InterruptedIOException {
        HostGate gate = gate(url);
        long left = ask.within() == null ? Long.MAX_VALUE : ask.within().toMillis();
        long pause = settings.retryPause().toMillis();
        try {
            for (int attempts = 1; ; attempts++, pause *= 2) {
                long started = gate.enter(ask.urgent());
                Duration limit =
                        Duration.ofMillis(Math.min(left, settings.timeout().toMillis()));
                FetchOutcome outcome = null;
                try {
                    outcome = attempt.take(limit);
                } catch (IOException e) {
                    outcome = failed(e, limit);
                } finally {
                    gate.leave(started, outcome);
                }
                left -= HostGate.now() - started + pause;
                if (!outcome.isPassingFailure() || !ask.retried() || attempts >= attemptsFor(outcome) || left <= 0) {
                    return outcome;
                }
                Thread.sleep(pause);
            }
        } catch (InterruptedException e) {
            throw Background.interrupted();
        }
    }

    private static int attemptsFor(FetchOutcome outcome) {
        if (outcome instanceof FetchOutcome.Answered answer) {
            boolean tooLong =
                    answer.retryAfter().filter(wait -> !isBearable(wait)).isPresent();
            return tooLong ? 1 : answer.status() == 429 ? ATTEMPTS_WHEN_RATE_LIMITED : ATTEMPTS;
        }
        return outcome instanceof FetchOutcome.Failed failed && failed.timedOut() ? ATTEMPTS_WHEN_TIMED_OUT : ATTEMPTS;
    }

    /** Tells whether a Retry-After is short enough to be waited for. */
    public static boolean isBearable(Duration wait) {
        return wait.compareTo(MAX_RETRY_AFTER) <= 0;
    }

    private FetchOutcome exchange(Url url, Ask ask, boolean head, Duration limit) throws IOException {
        Call call = transport.call(request(url, ask, head), limit);
        try (Response response = call.execute()) {
            if (!head || response.code() < 400 || response.code() == 429 || response.code() == 503) {
                return read(url, ask, response, call);
            }
        }
        // Servers refuse HEAD with all kinds of status.
        return exchange(url, ask, false, limit);
    }

    private FetchOutcome read(Url url, Ask ask, Response response, Call call) throws IOException {
        boolean wanted = ask.body() == Ask.Body.ANY
                || (ask.body() == Ask.Body.HTML
                        && FetchOutcome.Answered.mayBeHtml(requireNonNullElse(response.header("Content-Type"), "")));
        if (!wanted || response.code() == 304) {
            long length = response.body().contentLength();
            if (response.code() == 200 && (length > ERROR_BYTES || length < 0)) {
                // Closing alone would go on downloading for a while, to save the connection.
                call.cancel();
            }
            return answer(url, response, new byte[0]);
        }
        boolean whole = response.code() == 200 && ask.body() == Ask.Body.HTML;
        long most = whole ? settings.maxPageBytes() : response.code() == 200 ? ask.fileBytes() : ERROR_BYTES;
        BufferedSource source = response.body().source();
        if (source.request(most + 1) && whole) {
            call.cancel();
            return new FetchOutcome.TooLarge(settings.maxPageBytes());
        }
        return answer(
                url,
                response,
                source.readByteArray(Math.min(most, source.getBuffer().size())));
    }

    private static FetchOutcome.Answered answer(Url url, Response response, byte[] body) {
        return new FetchOutcome.Answered(url, response.code(), response.headers(), body, (int)
                Math.max(0, response.receivedResponseAtMillis() - response.sentRequestAtMillis()));
    }

    private Request request(Url url, Ask ask, boolean head) throws IOException {
        // OkHttp takes longer over a host's name than over all the rest of a request's line.
        HttpUrl root = roots.computeIfAbsent(url.origin(), HttpUrl::parse);
        if (root == null) {
            throw new UnknownHostException(url.host());
        }
        HttpUrl httpUrl = root.newBuilder()
                .encodedPath(url.path())
                .encodedQuery(url.query().isEmpty() ? null : url.query())
                .build();
        Request.Builder request = new Request.Builder()
                .url(httpUrl)
                .method(head ? "HEAD" : "GET", null)
                .header("User-Agent", settings.userAgent())
                .header("Accept", ask.body() == Ask.Body.HTML ? "text/html,application/xhtml+xml,*/*;q=0.8" : "*/*");
        if (!ask.etag().isEmpty()) {
            request.header("If-None-Match", ask.etag());
        }
        if (!ask.lastModified().isEmpty()) {
            request.header("If-Modified-Since", ask.lastModified());
        }
        credentials.addTo(request, url, httpUrl);
        return request.build();
    }

    private static FetchOutcome failed(IOException error, Duration limit) {
        if (error instanceof AddressGuard.PrivateAddressException) {
            return new FetchOutcome.Failed("was refused: " + error.getMessage(), false, false);
        }
        if (error instanceof InterruptedIOException) {
            return new FetchOutcome.Failed(
                    "gave no whole answer within " + Math.max(1, limit.toSeconds()) + " s", true, true);
        }
        String why = error instanceof UnknownHostException
                ? "has a host name that does not resolve"
                : error instanceof java.net.ConnectException
                        ? "refused the connection"
                        : (error instanceof javax.net.ssl.SSLException ? "failed in TLS: " : "broke off: ")
                                + Failure.describe(error).lines().findFirst().orElse("");
        return new FetchOutcome.Failed(why, false, true);
    }

    private HostGate gate(Url url) {
        return gates.computeIfAbsent(url.origin(), origin -> new HostGate(settings));
    }

    /** Breaks off all requests in flight and closes the connections. */
    @Override
    public void close() {
        transport.close();
    }
}
