package dev.portolan.builder.fetch;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import okhttp3.Call;
import okhttp3.CompressionInterceptor;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.Gzip;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.brotli.Brotli;
import okio.BufferedSource;
import okio.InflaterSource;
import okio.Source;
import org.jspecify.annotations.Nullable;

/** The HTTP clients and their connections. It follows no redirect and keeps no cookie. */
final class Transport implements Closeable {
    /** Each thread's latest request, as an interrupt does not end the wait for a silent server. */
    private static final Map<Thread, Call> LATEST = Collections.synchronizedMap(new WeakHashMap<>());

    private final FetchSettings settings;
    private final FetchSettings.Resolver resolver;
    private final Proxies proxies;
    private final Map<Boolean, OkHttpClient> clients = new ConcurrentHashMap<>();
    private volatile boolean closed;

    Transport(FetchSettings settings, FetchSettings.Resolver resolver) {
        this.settings = settings;
        this.resolver = resolver;
        this.proxies = new Proxies(settings.proxy(), System.getenv());
    }

    /** Prepares a request. The time limit runs until its response is closed. */
    Call call(Request request, Duration limit) throws IOException {
        if (closed) {
            throw new InterruptedIOException("cancelled");
        }
        if (resolver instanceof AddressGuard) {
            // OkHttp asks no resolver about a numeric host, nor about any host behind a proxy.
            resolver.resolve(request.url().host());
        }
        Call call = clients.computeIfAbsent(request.isHttps(), this::newClient).newCall(request);
        call.timeout().timeout(Math.max(1, limit.toMillis()), TimeUnit.MILLISECONDS);
        LATEST.put(Thread.currentThread(), call);
        return call;
    }

    static void interrupt(Thread thread) {
        thread.interrupt();
        Call call = LATEST.remove(thread);
        if (call != null) {
            call.cancel();
        }
    }

    /** Loading the trusted certificates takes a fifth of a second, so plain http gets a client without them. */
    private OkHttpClient newClient(boolean tls) {
        return new OkHttpClient.Builder()
                .connectionSpecs(List.of(tls ? ConnectionSpec.MODERN_TLS : ConnectionSpec.CLEARTEXT))
                .connectionPool(new ConnectionPool(settings.mostInFlight() + 8, 1, TimeUnit.MINUTES))
                .followRedirects(false)
                .followSslRedirects(false)
                .connectTimeout(settings.timeout())
                // Every call has a time limit of its own. One for each read is costly, but finds a dead HTTP/2
                // connection.
                .readTimeout(tls ? settings.timeout() : Duration.ZERO)
                .writeTimeout(Duration.ZERO)
                .dns(resolver::resolve)
                .proxySelector(proxies)
                .proxyAuthenticator((route, refusal) -> authorizeProxy(tls, refusal.request()))
                .addInterceptor(new CompressionInterceptor(Gzip.INSTANCE, Brotli.INSTANCE, new Deflate()))
                .addNetworkInterceptor(new OddHeaders())
                .build();
    }

    private @Nullable Request authorizeProxy(boolean tls, Request refused) {
        HttpUrl url = refused.url();
        return proxies.authorization(tls ? "https" : "http", url.host())
                .filter(value -> refused.header("Proxy-Authorization") == null)
                .map(value -> refused.newBuilder()
                        .header("Proxy-Authorization", value)
                        .build())
                .orElse(null);
    }

    /** Breaks off all requests in flight. */
    @Override
    public void close() {
        closed = true;
        for (OkHttpClient client : clients.values()) {
            client.dispatcher().cancelAll();
            client.connectionPool().evictAll();
        }
    }

    private static final class Deflate implements CompressionInterceptor.DecompressionAlgorithm {
        @Override
        public String getEncoding() {
            return "deflate";
        }

        @Override
        public Source decompress(BufferedSource compressed) {
            return new InflaterSource((Source) compressed, new java.util.zip.Inflater());
        }
    }
}
