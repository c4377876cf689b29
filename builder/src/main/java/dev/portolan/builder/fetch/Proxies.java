package dev.portolan.builder.fetch;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.failure.Failure;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses a proxy as curl does: the one given, else by {@code http_proxy}, {@code https_proxy} and {@code no_proxy}. */
final class Proxies extends ProxySelector {
    private final @Nullable String given;
    private final Map<String, String> environment;

    Proxies(@Nullable String given, Map<String, String> environment) {
        this.given = given;
        this.environment = environment;
        if (given != null) {
            parse(withScheme(given));
        }
    }

    @Override
    public List<Proxy> select(URI uri) {
        return addressFor(uri.getScheme(), requireNonNullElse(uri.getHost(), ""))
                .map(address -> List.of(parse(address)))
                .orElseGet(() -> ProxySelector.getDefault().select(uri));
    }

    /** Returns the Proxy-Authorization value for requests to this host. */
    Optional<String> authorization(String scheme, String host) {
        return addressFor(scheme, host).flatMap(FetchSettings::credentialsOf).map(FetchSettings::basic);
    }

    private Optional<String> addressFor(String scheme, String host) {
        if (given != null) {
            return Optional.of(withScheme(given));
        }
        boolean exempt = Stream.of(
                        variable("no_proxy").orElse("").toLowerCase(Locale.ROOT).split("[,\\s]+", -1))
                .map(name -> name.replaceFirst("^\\*?\\.", ""))
                .anyMatch(name ->
                        name.equals("*") || (!name.isEmpty() && (host.equals(name) || host.endsWith("." + name))));
        return exempt
                ? Optional.empty()
                : variable(scheme + "_proxy").or(() -> variable("all_proxy")).map(Proxies::withScheme);
    }

    private Optional<String> variable(String name) {
        return Optional.ofNullable(environment.getOrDefault(name, environment.get(name.toUpperCase(Locale.ROOT))))
                .filter(value -> !value.isBlank());
    }

    private static String withScheme(String address) {
        return address.contains("://") ? address : "http://" + address;
    }

    private static Proxy parse(String address) {
        okhttp3.HttpUrl url = okhttp3.HttpUrl.parse(address.replaceFirst("^socks5h?:", "http:"));
        if (url == null || url.isHttps()) {
            throw Failure.badInput("the proxy must be given as http://host:port or socks5://host:port");
        }
        return new Proxy(
                address.startsWith("socks") ? Proxy.Type.SOCKS : Proxy.Type.HTTP,
                InetSocketAddress.createUnresolved(url.host(), url.port()));
    }

    @Override
    public void connectFailed(URI uri, SocketAddress address, IOException cause) {
        // The request fails with this cause, and there is no second proxy to turn to.
    }
}
