package dev.portolan.builder.history;

import dev.portolan.builder.page.Fingerprint;
import dev.portolan.builder.source.Sighting;
import dev.portolan.builder.state.Basis;
import dev.portolan.builder.state.History;
import dev.portolan.builder.state.Place;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.entry.W3cDate;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides when a page last changed. No date is better than an invented one. */
public final class Dating {
    /** A lastmod, or none, and where it came from. */
    public record Dated(@Nullable W3cDate date, Basis basis) {
        static final Dated NONE = new Dated(null, Basis.NONE);
    }

    /** Enough to tell a rhythm by. */
    static final int CHANGES_KEPT = 8;

    private final Clock clock;

    public Dating(Clock clock) {
        this.clock = clock;
    }

    /** Takes a declared date, else the page's own, else that of the last change seen, else a first-sight date. */
    public Dated date(@Nullable W3cDate declared, Sighting.@Nullable Read page, Verdict.@Nullable Listed before) {
        if (hasCome(declared)) {
            return new Dated(declared, Basis.DECLARED);
        }
        if (page == null) {
            return Dated.NONE;
        }
        if (hasCome(page.entry().lastmod())) {
            return new Dated(page.entry().lastmod(), Basis.PAGE);
        }
        W3cDate last = before == null ? null : before.entry().lastmod();
        Fingerprint published = before == null ? null : before.history().fingerprint();
        if (published != null && page.identity().differsFrom(published)) {
            return new Dated(W3cDate.of(changeTime(page, last)), Basis.CHANGE);
        }
        // A date of ours holds only while its fingerprint matches; another tool's is taken on trust, once.
        if (before != null
                && (published != null || before.place().source().equals(Place.OTHER_SITEMAP))
                && hasCome(last)) {
            return new Dated(last, before.dateBasis());
        }
        return published == null && hasCome(page.firstDate())
                ? new Dated(page.firstDate(), page.firstDateBasis())
                : Dated.NONE;
    }

    private Instant changeTime(Sighting.Read page, @Nullable W3cDate last) {
        Instant seen = Instant.ofEpochSecond(page.identity().since());
        return seen.isAfter(clock.instant()) || (last != null && !seen.isAfter(last.toInstant()))
                ? clock.instant()
                : seen;
    }

    private boolean hasCome(@Nullable W3cDate date) {
        return date != null && !date.isFuture(clock);
    }

    /** Returns the page's history with today's fingerprint, and with today's change if there was one. */
    public History advance(Sighting.Read page, Verdict.@Nullable Listed before) {
        long now = clock.instant().getEpochSecond();
        History old = before == null ? History.NONE : before.history();
        long watchedSince = old.watchedSince() == 0 ? now : old.watchedSince();
        List<Long> changes = old.changes();
        if (old.fingerprint() != null && page.identity().differsFrom(old.fingerprint())) {
            changes = new ArrayList<>(changes);
            changes.add(now);
            watchedSince = changes.size() > CHANGES_KEPT ? changes.remove(0) : watchedSince;
        }
        return page.history().withFingerprint(page.identity().fingerprint()).withChanges(watchedSince, changes);
    }
}
