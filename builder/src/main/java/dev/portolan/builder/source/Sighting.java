package dev.portolan.builder.source;

import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.state.Basis;
import dev.portolan.builder.state.History;
import dev.portolan.builder.state.Identity;
import dev.portolan.builder.state.Place;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.url.percent.PercentEncoding;
import org.jspecify.annotations.Nullable;

/** One source's word on one address. */
public sealed interface Sighting {
    /** Returns the address in normal form, or for an unusable one what is wrong with it. */
    String url();

    Place place();

    /**
     * A list, a query or the like says that the page exists. It is trusted unless a page source knows better.
     *
     * @param entry the address and the values declared for it
     * @param title the page's title, or ""
     * @param place where that is said
     */
    record Claimed(Entry entry, String title, Place place) implements Sighting {
        @Override
        public String url() {
            return entry.loc().toString();
        }
    }

    /**
     * The page was read, and may be listed.
     *
     * @param entry the address, the date that the page states, and the extensions found on it
     * @param title its title, or ""
     * @param identity how its content compares with the published one
     * @param firstDate a believable date for a page that has no history
     * @param firstDateBasis where that came from
     * @param rank the priority that its links earn it, not yet rounded; 0 if unknown
     * @param place where it was found
     * @param history its standing in this crawl; the fingerprint and the changes are still to be filled in
     */
    record Read(
            Entry entry,
            String title,
            Identity identity,
            @Nullable W3cDate firstDate,
            Basis firstDateBasis,
            double rank,
            Place place,
            History history)
            implements Sighting {
        @Override
        public String url() {
            return entry.loc().toString();
        }
    }

    /**
     * People visit the page.
     *
     * @param loc the address
     * @param rank the priority that its visits earn it, not yet rounded
     * @param tooFew why its visits alone do not list it, or null if they do
     */
    record Visited(Url loc, double rank, @Nullable Skip tooFew) implements Sighting {
        @Override
        public String url() {
            return loc.toString();
        }

        @Override
        public Place place() {
            return Place.of(Place.VISITS);
        }
    }

    /**
     * The address is not to be listed.
     *
     * @param url the address
     * @param skip why not
     * @param weight how that stands against other sources
     * @param place where it was found
     * @param history its standing in this crawl
     */
    record Skipped(String url, Skip skip, Weight weight, Place place, History history) implements Sighting {
        /** Returns the sighting of a text that is no address. The problem must quote it. */
        public static Skipped invalid(String problem, Place place) {
            // It serves as a key, so it is made ASCII, which sorts alike as text and as bytes.
            String key = PercentEncoding.normalize(problem).replace("%20", " ");
            return new Skipped(
                    key.substring(0, Math.min(key.length(), Url.MAX_LENGTH)),
                    new Skip(SkipReason.INVALID_URL, problem),
                    Weight.FIRM,
                    place,
                    History.NONE);
        }
    }

    /** How much a skip counts. */
    enum Weight {
        /** The page or a rule said so, which beats any claim. */
        FIRM,
        /** This source just did not get to see it, so any other source may list it. */
        UNSEEN,
        /** It failed for a passing reason, and stays listed if it was before. */
        IN_GRACE
    }
}
