package dev.portolan.cli.terminal;

import dev.portolan.builder.fetch.FetchSettings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that read a site. */
public final class FetchOptions {
    private static final String BASIC_AUTH_VARIABLE = "PORTOLAN_BASIC_AUTH";

    @Option(
            names = "--concurrency",
            paramLabel = "N",
            description =
                    "Keep N requests in flight. By default it starts with 2 and rises to 8 while the site keeps up.")
    @Nullable
    Integer concurrency;

    @Option(names = "--rate", paramLabel = "N", description = "Make at most N requests a second.")
    @Nullable
    Double rate;

    @Option(
            names = "--header",
            paramLabel = "'NAME: VALUE'",
            description = "Send this header to the host that you named, and to no other. May be repeated.")
    List<String> headers = new ArrayList<>();

    @Option(
            names = "--basic-auth",
            paramLabel = "USER:PASSWORD",
            description = "Sign in to that host. Safer: set " + BASIC_AUTH_VARIABLE + ".")
    @Nullable
    String basicAuth;

    @Option(
            names = "--user-agent",
            paramLabel = "TEXT",
            description = "The User-Agent header. Its first word is our name in robots.txt (default: Portolan).")
    String userAgent = FetchSettings.DEFAULT_USER_AGENT;

    @Mixin
    ConnectionOptions connection = ConnectionOptions.forPages();

    @Option(
            names = "--max-page-bytes",
            paramLabel = "N",
            description = "The largest page that is read, after decompression (default: ${DEFAULT-VALUE}).")
    int maxPageBytes = FetchSettings.DEFAULT_MAX_PAGE_BYTES;

    public FetchSettings toSettings() {
        FetchSettings settings = connection
                .toSettings(maxPageBytes)
                // To the library 0 means "not set", but a user who types it has made a mistake.
                .withPace(
                        concurrency == null ? 0 : concurrency == 0 ? -1 : concurrency,
                        rate == null ? 0 : rate == 0 ? -1 : rate)
                .withUserAgent(userAgent);
        for (String header : headers) {
            int colon = header.indexOf(':');
            settings = settings.withHeader(
                    colon < 0 ? "" : header.substring(0, colon).strip(),
                    header.substring(colon + 1).strip());
        }
        String credentials = basicAuth != null ? basicAuth : System.getenv(BASIC_AUTH_VARIABLE);
        return credentials == null || credentials.isEmpty() ? settings : settings.withBasicAuth(credentials);
    }
}
