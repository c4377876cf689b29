package dev.portolan.search.webmaster;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.SiteState;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.queries.Period;
import dev.portolan.search.status.EngineView;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An engine's service for site owners. Each method throws {@link Failure} with a message that holds no secret. */
public interface WebmasterTools {
    Engine engine();

    /** Submits the build's sitemap, and returns the engine's name for the site. */
    String submit(Build build) throws IOException;

    EngineView status(Build build) throws IOException;

    /**
     * Fetches searches into the state, replacing the days that it fetches, and returns how many rows came.
     *
     * @param period the days to fetch, or null for all that the engine has and the state lacks or may hold outdated
     */
    long fetchSearches(SiteState state, @Nullable Period period, Listener listener) throws IOException;
}
