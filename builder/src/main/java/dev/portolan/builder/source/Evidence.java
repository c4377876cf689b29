package dev.portolan.builder.source;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.state.History;
import dev.portolan.builder.state.Place;
import dev.portolan.protocol.url.Url;
import org.jspecify.annotations.Nullable;

/** All that the sources say of one address. The same sightings give the same values in any order. */
public final class Evidence {
    private final String url;
    private Sighting.@Nullable Claimed claimed;
    private Sighting.@Nullable Read read;
    private Sighting.@Nullable Visited visited;
    private Sighting.@Nullable Skipped skipped;

    Evidence(String url) {
        this.url = url;
    }

    void add(Sighting sighting) {
        if (sighting instanceof Sighting.Claimed next) {
            Sighting.Claimed named = claimed == null || next.title().compareTo(claimed.title()) > 0 ? next : claimed;
            claimed = claimed == null
                    ? next
                    : new Sighting.Claimed(claimed.entry().merge(next.entry()), named.title(), named.place());
        } else if (sighting instanceof Sighting.Read next) {
            read = read == null ? next : read;
        } else if (sighting instanceof Sighting.Visited next) {
            visited = visited == null
                    ? next
                    : new Sighting.Visited(
                            next.loc(),
                            Math.max(visited.rank(), next.rank()),
                            visited.tooFew() == null ? null : next.tooFew());
        } else if (sighting instanceof Sighting.Skipped next) {
            skipped = skipped == null || skipped.weight() == Sighting.Weight.UNSEEN ? next : skipped;
        }
    }

    /** Hands what is claimed and counted of this address over to another spelling of the page. */
    void yieldTo(Evidence better) {
        Url target = Url.ofNormalForm(better.url);
        if (claimed != null) {
            better.add(new Sighting.Claimed(claimed.entry().withLoc(target), claimed.title(), claimed.place()));
        }
        if (visited != null) {
            better.add(new Sighting.Visited(target, visited.rank(), visited.tooFew()));
        }
        add(new Sighting.Skipped(
                url,
                new Skip(SkipReason.DUPLICATE, "is another spelling of", target),
                Sighting.Weight.FIRM,
                place(),
                History.NONE));
    }

    public String url() {
        return url;
    }

    /** Returns all claims, merged into one. */
    public Sighting.@Nullable Claimed claimed() {
        return claimed;
    }

    public Sighting.@Nullable Read read() {
        return read;
    }

    public Sighting.@Nullable Visited visited() {
        return visited;
    }

    /** Returns the weightiest skip. */
    public Sighting.@Nullable Skipped skipped() {
        return skipped;
    }

    /** Tells whether the page was read, or a page or a rule has spoken against it. */
    public boolean isSettled() {
        return read != null || (skipped != null && skipped.weight() != Sighting.Weight.UNSEEN);
    }

    /** Tells whether enough people visit it. */
    public boolean isPopular() {
        return visited != null && visited.tooFew() == null;
    }

    /** Returns where it was found. A verified address was found where it was named. */
    public Place place() {
        Sighting seen = read != null && (skipped == null || skipped.weight() != Sighting.Weight.FIRM) ? read : skipped;
        boolean named = seen == null || !isSettled() || seen.place().source().equals(Place.VERIFICATION);
        return requireNonNull(named && claimed != null ? claimed : named && visited != null ? visited : seen)
                .place();
    }
}
