package dev.portolan.builder.output;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.fetch.RobotsTxt;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The public site's robots.txt: the one that a source has seen, else fetched once, when first needed, with no credentials. */
public final class PublicRobots {
    private final Url baseUrl;
    private final FetchSettings fetch;
    private @Nullable RobotsTxt robots;

    public PublicRobots(Url baseUrl, FetchSettings fetch, @Nullable RobotsTxt seen) {
        this.baseUrl = baseUrl;
        this.fetch = fetch;
        this.robots = seen;
    }

    /** Returns it if that takes no request. */
    public @Nullable RobotsTxt ifSeen() {
        return robots;
    }

    /**
     * Returns it.
     *
     * @throws Failure if the site cannot be reached
     */
    RobotsTxt get() throws IOException {
        if (robots == null) {
            try (Fetcher fetcher = new Fetcher(fetch, null)) {
                robots = RobotsTxt.fetch(fetcher, baseUrl);
            }
        }
        return robots;
    }

    Optional<RobotsTxt> ifReachable() throws IOException {
        try {
            return Optional.of(get());
        } catch (Failure unreachable) {
            return Optional.empty();
        }
    }
}
