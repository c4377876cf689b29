package dev.portolan.builder.source.crawl;

import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.state.History;
import dev.portolan.protocol.url.Url;
import org.jspecify.annotations.Nullable;

/** One address in a crawl. A million of them are held at once, so each keeps only a few numbers. */
final class Node {
    /** How far an address has come. */
    enum Stage {
        /** It is known, but nothing has asked for it to be loaded yet; {@link Node#skip} says why. */
        NOTED,
        QUEUED,
        /** A rule kept it from being loaded. */
        REFUSED,
        LOADED
    }

    /** Why it was queued. */
    enum Errand {
        /** A link, the start or a seed leads to it; its own links are followed. */
        FOLLOW,
        /** Another source named it. Redirects and canonicals are followed, but no links. */
        CHECK,
        /** It was listed before and nothing links to it now. */
        ORPHAN,
        /** It may be the better spelling of a linked index file, and otherwise is of no account. */
        GUESS
    }

    final Url url;
    final int id;
    Stage stage = Stage.NOTED;
    Errand errand = Errand.FOLLOW;

    @Nullable
    Node parent;

    @Nullable
    Skip skip;
    /** Set while it fails for a passing reason, or is unlinked or a seed. */
    History history = History.NONE;

    int depth;
    /** How many redirects in a row led here. */
    byte hops;

    /** Whether it answered 200 with HTML, so that the hashes below hold. */
    boolean isPage;

    boolean selfCanonical;
    boolean listing;
    boolean inGrace;
    boolean linkedFromMain;
    boolean linkedFromNavigation;
    /** Whether the sitemap being replaced knows its fingerprint. */
    boolean dated;

    int wording;
    int shape;
    int title;

    /** How many steps in a row, each changing only numbers in the address, led here. */
    short chain;
    /** How many pages in a row, ending here, showed nothing new. */
    short barren;
    /** How many steps in a row made the address longer and left the page alike. */
    byte growth;
    /** How many filters were added, one at a time, on the way here. */
    byte filters;
    /** Whether a page outside its trap links to it. */
    boolean vouched;

    Node(Url url, int id) {
        this.url = url;
        this.id = id;
    }

    boolean isListed() {
        return stage == Stage.LOADED && skip == null;
    }

    boolean isSkippedAs(SkipReason reason) {
        return skip != null && skip.reason() == reason;
    }

    /** Tells whether both are pages that say the same, but for numbers and their own addresses. */
    boolean readsLike(Node other) {
        return isPage && other.isPage && (wording == other.wording || shape == other.shape);
    }
}
