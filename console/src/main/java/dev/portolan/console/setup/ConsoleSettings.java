package dev.portolan.console.setup;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.bing.BingWebmaster;
import dev.portolan.search.google.SearchConsole;
import dev.portolan.search.google.ServiceAccount;
import dev.portolan.search.indexnow.IndexNow;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a console runs. Web users can change none of this.
 *
 * @param data the folder that holds all that it keeps
 * @param host the address to listen on
 * @param port the port to listen on, or 0 for any free one
 * @param publicUrl the root at which browsers and search engines reach it, or null if that is where it listens
 * @param trustedProxies the peers whose X-Forwarded-For is believed
 * @param fetch how every request is made that a user causes
 * @param nameServers {@code dns:} for the machine's servers, or {@code dns://host:port}
 * @param endpoints where the search engines are
 * @param clock tells when things are due and when they expire
 */
public record ConsoleSettings(
        Path data,
        String host,
        int port,
        @Nullable Url publicUrl,
        Set<InetAddress> trustedProxies,
        FetchSettings fetch,
        String nameServers,
        Endpoints endpoints,
        Clock clock) {
    /** The engines' addresses. Google's key files name a token service of their own, which is never used. */
    public record Endpoints(Url indexNow, Url google, Url googleToken, Url bing) {
        public static final Endpoints REAL = new Endpoints(
                Url.parse(IndexNow.ENDPOINT),
                Url.parse(SearchConsole.ENDPOINT),
                Url.parse(ServiceAccount.TOKEN_ENDPOINT),
                Url.parse(BingWebmaster.ENDPOINT));
    }

    public ConsoleSettings {
        if (port < 0 || port > 65_535) {
            throw Failure.badInput("--port must be from 0 to 65535");
        }
        if (publicUrl != null && !publicUrl.equals(publicUrl.root())) {
            throw Failure.badInput("--public-url must be a host's root, as in https://sitemaps.example.com");
        }
    }
}
