package dev.portolan.builder.source.crawl;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.state.Basis;
import dev.portolan.builder.state.PageStore;
import dev.portolan.builder.state.StoredPage;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gets the pages of one site for a {@link Crawler}. All addresses here are public ones. */
public interface Loader {
    /**
     * What stands at an address.
     *
     * @param page what is there now
     * @param lastGood for a passing failure, what was there before
     * @param skip a verdict that the loader itself reached, which stands in place of the rules for pages
     */
    record Loaded(
            StoredPage page,
            @Nullable StoredPage lastGood,
            @Nullable Skip skip) {
        public static Loaded of(StoredPage page) {
            return new Loaded(page, null, null);
        }
    }

    /** A date for a page that has no history. */
    record FirstDate(W3cDate date, Basis basis) {}

    /** Says how to let our crawler past bot protection. */
    static String challengeAdvice(FetchSettings settings) {
        return "To let the crawler in, add a rule to the site's firewall or CDN that skips bot protection for this machine's address, for the user agent '"
                + settings.userAgent() + "', or for a secret header sent with --header.";
    }

    /** Returns the name under which its sightings are recorded. */
    String name();

    /** Returns where it keeps its pages. */
    PageStore store();

    /** Returns how many calls of {@link #load} should run at once. */
    int threads();

    /** Loads a page; called on many threads. */
    Loaded load(Url url) throws IOException;

    /** Says why the address must not be loaded. */
    Optional<Skip> againstLoading(Url url);

    /** Says why the address, whose links may be followed, must not be listed. */
    Optional<Skip> againstListing(Url url);

    /** Returns the one spelling of an address, where that is known without loading it. */
    default Url spell(Url url) {
        return url;
    }

    /** Tells whether it knows every page there is, so that links only rank pages and no trap can arise. */
    boolean isFinite();

    /**
     * Picks the date for a page that is seen for the first time.
     *
     * @param modifiedAt its Last-Modified or file time, if that is believable
     */
    Optional<FirstDate> firstDate(Url url, Optional<W3cDate> modifiedAt) throws IOException;

    /**
     * Called every second or so while the crawl waits for a page.
     *
     * @throws Failure if the site is down
     */
    default void whileWaiting() throws IOException {}
}
