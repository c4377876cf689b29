package dev.portolan.cli.search;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.engine.Secrets;
import dev.portolan.search.google.SearchConsole;
import dev.portolan.search.google.ServiceAccount;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for reaching Search Console. */
final class GoogleOptions {
    @Option(
            names = "--google",
            paramLabel = "KEYFILE",
            description = "Use Google Search Console, with this JSON key of a service account.")
    @Nullable
    Path keyFile;

    @Option(
            names = "--google-endpoint",
            paramLabel = "URL",
            description = "The root of its API (default: " + SearchConsole.ENDPOINT + ").")
    @Nullable
    Url endpoint;

    @Option(
            names = "--google-token-endpoint",
            paramLabel = "URL",
            description = "Where to sign in (default: the key file's token_uri).")
    @Nullable
    Url tokenEndpoint;

    Optional<SearchConsole> connect(ApiClient client) {
        return Optional.ofNullable(keyFile)
                .map(file -> new SearchConsole(
                        client,
                        ServiceAccount.parse(Secrets.read(file, "--google"), tokenEndpoint),
                        requireNonNullElse(endpoint, Url.parse(SearchConsole.ENDPOINT)),
                        Clock.systemUTC()));
    }
}
