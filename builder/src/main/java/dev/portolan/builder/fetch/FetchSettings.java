package dev.portolan.builder.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.url.percent.PercentEncoding;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How requests are made. Start with {@link #defaults}.
 *
 * @param userAgent the User-Agent header; its first word is our name in robots.txt
 * @param headers extra headers, treated as credentials: they go only to the host that the user named
 * @param concurrency a fixed number of requests in flight for each host, or 0 to adapt to the site
 * @param rate the most requests a second to one host, or 0 for no cap
 * @param timeout the longest that one request may take, from connecting to the last byte
 * @param maxPageBytes the largest page, after decompression; a larger one is reported and not read
 * @param proxy an HTTP proxy as {@code http://[user:password@]host:port}, or null to follow the environment
 * @param retryPause the wait before the first retry, which doubles for each further one
 * @param resolver looks up host names
 */
public record FetchSettings(
        String userAgent,
        Map<String, String> headers,
        int concurrency,
        double rate,
        Duration timeout,
        int maxPageBytes,
        @Nullable String proxy,
        Duration retryPause,
        Resolver resolver) {

    public static final String DEFAULT_USER_AGENT = "Portolan/0.1 (sitemap builder)";
    public static final int DEFAULT_TIMEOUT_SECONDS = 20;
    public static final int DEFAULT_MAX_PAGE_BYTES = 15_000_000;
    public static final int MAX_CONCURRENCY = 256;

    /** Looks up a host's addresses. */
    @FunctionalInterface
    public interface Resolver {
        List<InetAddress> resolve(String host) throws UnknownHostException;
    }

    public FetchSettings {
        headers = Collections.unmodifiableMap(new TreeMap<>(headers));
        require(
                concurrency >= 0 && concurrency <= MAX_CONCURRENCY,
                "--concurrency must be from 1 to " + MAX_CONCURRENCY);
        require(rate >= 0, "--rate must be a number of requests a second above 0");
        require(
                timeout.toMillis() > 0 && timeout.toHours() < 24,
                "--timeout must be a number of seconds above 0 and under a day");
        require(maxPageBytes > 0, "--max-page-bytes must be above 0");
        require(isHeaderValue(userAgent), "--user-agent must be one line of ASCII text");
        // A header's value may be a secret, and so may a name that is really a mistyped value: neither is quoted.
        headers.forEach((name, value) -> require(
                name.matches("[\\w!#$%&'*+.^`|~-]+") && isHeaderValue(value),
                "--header must be one line of ASCII text, as in 'Name: value'"));
    }

    public static FetchSettings defaults() {
        return new FetchSettings(
                DEFAULT_USER_AGENT,
                Map.of(),
                0,
                0,
                Duration.ofSeconds(DEFAULT_TIMEOUT_SECONDS),
                DEFAULT_MAX_PAGE_BYTES,
                null,
                Duration.ofMillis(500),
                host -> List.of(InetAddress.getAllByName(host)));
    }

    public FetchSettings withUserAgent(String userAgent) {
        return new FetchSettings(
                userAgent, headers, concurrency, rate, timeout, maxPageBytes, proxy, retryPause, resolver);
    }

    public FetchSettings withHeader(String name, String value) {
        Map<String, String> more = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        more.putAll(headers);
        more.merge(name, value, (first, second) -> first + (name.equalsIgnoreCase("Cookie") ? "; " : ", ") + second);
        return new FetchSettings(
                userAgent, more, concurrency, rate, timeout, maxPageBytes, proxy, retryPause, resolver);
    }

    /** Signs in with {@code user:password}, unless an Authorization header is set already. */
    public FetchSettings withBasicAuth(String userAndPassword) {
        return headers.keySet().stream().anyMatch("Authorization"::equalsIgnoreCase)
                ? this
                : withHeader("Authorization", basic(userAndPassword));
    }

    /** Signs in with the {@code user:password@} part of an address, if it has one. */
    public FetchSettings withCredentialsOf(String address) {
        return credentialsOf(address).map(this::withBasicAuth).orElse(this);
    }

    /** Returns the settings for a host that must not see the user's headers. */
    public FetchSettings withoutHeaders() {
        return new FetchSettings(
                userAgent, Map.of(), concurrency, rate, timeout, maxPageBytes, proxy, retryPause, resolver);
    }

    public FetchSettings withPace(int concurrency, double rate) {
        return new FetchSettings(
                userAgent, headers, concurrency, rate, timeout, maxPageBytes, proxy, retryPause, resolver);
    }

    public FetchSettings withLimits(Duration timeout, int maxPageBytes) {
        return new FetchSettings(
                userAgent, headers, concurrency, rate, timeout, maxPageBytes, proxy, retryPause, resolver);
    }

    public FetchSettings withProxy(@Nullable String proxy) {
        return new FetchSettings(
                userAgent, headers, concurrency, rate, timeout, maxPageBytes, proxy, retryPause, resolver);
    }

    public FetchSettings withRetryPause(Duration retryPause) {
        return new FetchSettings(
                userAgent, headers, concurrency, rate, timeout, maxPageBytes, proxy, retryPause, resolver);
    }

    /** Looks hosts up another way. Settings that are {@link #publicOnly} stay so. */
    public FetchSettings withResolver(Resolver resolver) {
        Resolver next = this.resolver instanceof AddressGuard ? new AddressGuard(resolver) : resolver;
        return new FetchSettings(userAgent, headers, concurrency, rate, timeout, maxPageBytes, proxy, retryPause, next);
    }

    /** Returns settings under which every request, by whatever client, refuses private, loopback and link-local addresses. */
    public FetchSettings publicOnly() {
        return resolver instanceof AddressGuard ? this : withResolver(new AddressGuard(resolver));
    }

    /** Returns the most requests that can be in flight to one host. */
    public int mostInFlight() {
        return concurrency > 0 ? concurrency : Throttle.MOST_UNASKED;
    }

    /** Returns the name by which robots.txt and robots tags address us: "portolan" unless the user agent says otherwise. */
    public String robotName() {
        Matcher name = Pattern.compile("(?:.*compatible; *)?([A-Za-z_-]+)").matcher(userAgent);
        return name.lookingAt() ? name.group(1).toLowerCase(Locale.ROOT) : "portolan";
    }

    @Override
    public String toString() {
        return "FetchSettings[" + userAgent + ", headers " + headers.keySet() + "]";
    }

    static Optional<String> credentialsOf(String address) {
        Matcher credentials = Pattern.compile("[^/]*//([^/?#]*)@").matcher(address);
        return credentials.lookingAt()
                ? Optional.of(PercentEncoding.decode(credentials.group(1)))
                        .map(text -> text.contains(":") ? text : text + ":")
                : Optional.empty();
    }

    static String basic(String userAndPassword) {
        return "Basic " + Base64.getEncoder().encodeToString(userAndPassword.getBytes(UTF_8));
    }

    private static boolean isHeaderValue(String value) {
        return value.chars().allMatch(c -> c == '\t' || (c >= ' ' && c <= '~'));
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw Failure.badInput(otherwise);
        }
    }
}
