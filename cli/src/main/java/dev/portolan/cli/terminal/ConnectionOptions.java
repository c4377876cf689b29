package dev.portolan.cli.terminal;

import dev.portolan.builder.fetch.FetchSettings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that makes requests. */
public final class ConnectionOptions {
    @Option(
            names = "--proxy",
            paramLabel = "URL",
            description = "Use this proxy. By default http_proxy, https_proxy and no_proxy are obeyed.")
    @Nullable
    String proxy;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "The longest that one request may take (default: ${DEFAULT-VALUE}).")
    double timeout;

    private ConnectionOptions(double timeout) {
        this.timeout = timeout;
    }

    static ConnectionOptions forPages() {
        return new ConnectionOptions(FetchSettings.DEFAULT_TIMEOUT_SECONDS);
    }

    /** Search engines take longer to answer than pages do. */
    public static ConnectionOptions forEngines() {
        return new ConnectionOptions(60);
    }

    public FetchSettings toSettings() {
        return toSettings(FetchSettings.DEFAULT_MAX_PAGE_BYTES);
    }

    FetchSettings toSettings(int maxPageBytes) {
        return FetchSettings.defaults()
                .withProxy(proxy)
                .withLimits(Duration.ofMillis((long) (timeout * 1000)), maxPageBytes);
    }
}
