package dev.portolan.builder.fetch;

import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import okhttp3.Call;
import okhttp3.Request;
import okhttp3.Response;

/** Lends the crawler's connections, with their proxy and resolver, to calls of an API. No redirect is followed. */
public final class ServiceCalls implements Closeable {
    private final FetchSettings settings;
    private final Transport transport;

    public ServiceCalls(FetchSettings settings) {
        this.settings = settings;
        this.transport = new Transport(settings, settings.resolver());
    }

    /** Prepares a request, with the settings' user agent and time limit but none of their headers. */
    public Call call(Request.Builder request) throws IOException {
        return transport.call(request.header("User-Agent", settings.userAgent()).build(), settings.timeout());
    }

    /** Returns how long a 429 or 503 asks us to wait. */
    public static Optional<Duration> retryAfter(Response response) {
        Url origin = Url.parse(response.request()
                .url()
                .newBuilder()
                .query(null)
                .encodedPath("/")
                .build()
                .toString());
        return new FetchOutcome.Answered(origin, response.code(), response.headers(), new byte[0], 0).retryAfter();
    }

    @Override
    public void close() {
        transport.close();
    }
}
