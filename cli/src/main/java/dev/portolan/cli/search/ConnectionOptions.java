package dev.portolan.cli.search;

import dev.portolan.builder.fetch.FetchSettings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How the commands that speak to search engines reach them and the public site. */
final class ConnectionOptions {
    @Option(
            names = "--proxy",
            paramLabel = "URL",
            description = "Use this proxy. By default http_proxy, https_proxy and no_proxy are obeyed.")
    @Nullable
    String proxy;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "The longest that one request may take (default: 60).")
    double timeout = 60;

    FetchSettings toSettings() {
        return FetchSettings.defaults()
                .withProxy(proxy)
                .withLimits(Duration.ofMillis((long) (timeout * 1000)), FetchSettings.DEFAULT_MAX_PAGE_BYTES);
    }
}
