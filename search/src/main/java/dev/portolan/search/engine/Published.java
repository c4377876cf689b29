package dev.portolan.search.engine;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.SiteState;
import java.io.IOException;
import java.nio.file.Path;

/** Finds the sitemap that engines are to be told of, or asked about. */
public final class Published {
    private Published() {}

    /** Returns the last published build, without taking the state's lock. */
    public static Build in(Path stateFolder) throws IOException {
        try (SiteState state = SiteState.read(stateFolder)) {
            return in(state);
        }
    }

    /** Opens for changing a state that has published. Unlike {@link SiteState#open}, it makes none of a mistyped name. */
    public static SiteState open(Path stateFolder) throws IOException {
        in(stateFolder);
        return SiteState.open(stateFolder);
    }

    /** Returns the last published build. */
    public static Build in(SiteState state) {
        return state.builds()
                .lastPublished()
                .orElseThrow(() -> Failure.badInput("no sitemap has been published from the state in " + state.folder()
                        + ". Run 'portolan build' first."));
    }
}
