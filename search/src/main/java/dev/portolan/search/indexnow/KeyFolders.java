package dev.portolan.search.indexnow;

import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.Domains;
import dev.portolan.search.proof.Presence;
import dev.portolan.search.proof.Proof;
import dev.portolan.search.proof.Proofs;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the key file that vouches for an address. One covers its own folder and below. Beyond that lie only pages that
 * have gone, as after a move to https or www; they are sent if the root of their host serves the key too.
 */
final class KeyFolders {
    private final Url main;
    private final Optional<Url> inMain;
    private final Proof key;
    private final Fetcher fetcher;
    private @Nullable Url lastRoot;
    private boolean lastRootServes;
    private long leftOut;
    private @Nullable Url firstLeftOut;

    KeyFolders(SiteState state, Build build, Proof key, Fetcher fetcher) throws IOException {
        this.main = new Proofs(state).keyFolder(build);
        this.inMain = Optional.of(main);
        this.key = key;
        this.fetcher = fetcher;
    }

    /** Returns the folder whose key file covers the sitemap. */
    Url main() {
        return main;
    }

    /** Returns the folder for an address, or counts it as left out. Addresses must come in order. */
    Optional<Url> vouchingFor(Url url) throws IOException {
        if (url.isUnder(main)) {
            return inMain;
        }
        Url root = url.root();
        if (!root.equals(lastRoot)) {
            lastRoot = root;
            // Asking a host for the key file tells it the key, so only hosts within the site's domain are asked.
            lastRootServes = Domains.isWithin(root, main)
                    && Presence.of(key, root, fetcher).live();
        }
        if (!lastRootServes && leftOut++ == 0) {
            firstLeftOut = url;
        }
        return lastRootServes ? Optional.of(root) : Optional.empty();
    }

    void warnOfLeftOut(Listener listener) {
        if (leftOut > 0) {
            listener.warn("IndexNow is not told of " + leftOut + " removed URLs that no key file covers, such as "
                    + firstLeftOut);
        }
    }
}
