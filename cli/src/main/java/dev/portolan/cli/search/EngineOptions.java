package dev.portolan.cli.search;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.failure.Failure;
import dev.portolan.cli.terminal.ConnectionOptions;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.bing.BingWebmaster;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.engine.Secrets;
import dev.portolan.search.webmaster.WebmasterTools;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options for reaching Google and Bing. Neither is contacted unless its flag is given. */
final class EngineOptions {
    private static final String BING_VARIABLE = "PORTOLAN_BING_KEY";

    @Mixin
    GoogleOptions google = new GoogleOptions();

    @Option(
            names = "--bing",
            converter = Discreetly.Flag.class,
            description = "Use Bing Webmaster Tools, with the API key in " + BING_VARIABLE + ".")
    boolean bing;

    @Option(names = "--bing-key-file", paramLabel = "FILE", description = "Read that key from a file instead.")
    @Nullable
    Path bingKeyFile;

    @Option(
            names = "--bing-endpoint",
            paramLabel = "URL",
            description = "The root of its API (default: " + BingWebmaster.ENDPOINT + ").")
    @Nullable
    Url bingEndpoint;

    @Mixin
    ConnectionOptions connection = ConnectionOptions.forEngines();

    ApiClient newClient() {
        return new ApiClient(connection.toSettings());
    }

    List<WebmasterTools> connect(ApiClient client) {
        List<WebmasterTools> engines = new ArrayList<>();
        google.connect(client).ifPresent(engines::add);
        if (bing) {
            String key = Secrets.from(bingKeyFile, "--bing-key-file", BING_VARIABLE)
                    .orElseThrow(() -> Failure.badInput("--bing needs an API key: set " + BING_VARIABLE
                            + " or give --bing-key-file. Bing Webmaster Tools makes one under Settings > API access."));
            engines.add(new BingWebmaster(
                    client,
                    key,
                    requireNonNullElse(bingEndpoint, Url.parse(BingWebmaster.ENDPOINT)),
                    Clock.systemUTC()));
        }
        return engines;
    }
}
