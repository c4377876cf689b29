package dev.portolan.builder.source.crawl;

import dev.portolan.builder.history.SharedTime;
import dev.portolan.builder.page.PageDates;
import dev.portolan.builder.state.Identity;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.Image;
import dev.portolan.protocol.entry.W3cDate;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Tells what belongs to a page from what the whole site shares: a deploy time, a logo, an edit to the template. */
final class SiteWide {
    /** What is on most of a site's pages is on most of its first ones. */
    private static final int SAMPLE_PAGES = 2000;

    private static final int FEWEST_FOR_IMAGE = 3;
    private static final int FEWEST_FOR_EDIT = 5;
    private static final int FEWEST_FOR_DEPLOY = 5;
    private final SharedTime fileTimes = new SharedTime(2);
    private final SharedTime statedTimes = new SharedTime(5);
    private final Map<Image, Integer> images = new HashMap<>();
    private final Map<Long, Integer> shifts = new HashMap<>();
    private int sampled;

    void add(Entry entry, Identity identity, long modifiedAt) {
        if (modifiedAt > 0) {
            fileTimes.add(modifiedAt);
        }
        if (entry.lastmod() != null && entry.lastmod().hasTime()) {
            statedTimes.add(entry.lastmod().toInstant().getEpochSecond());
        }
        if (sampled < SAMPLE_PAGES) {
            sampled++;
            entry.images().forEach(image -> images.merge(image, 1, Integer::sum));
            shifts.merge(identity.shift(), 1, Integer::sum);
        }
    }

    void settle() {
        fileTimes.settle();
        statedTimes.settle();
    }

    /** Returns a Last-Modified or file time unless it is the deploy's, which a few pages of a larger site cannot show. */
    Optional<W3cDate> believable(long modifiedAt, boolean wholeSite) {
        return modifiedAt < PageDates.EARLIEST_PAGE.getEpochSecond()
                        || (!wholeSite && sampled < FEWEST_FOR_DEPLOY)
                        || fileTimes.covers(modifiedAt)
                ? Optional.empty()
                : Optional.of(W3cDate.of(Instant.ofEpochSecond(modifiedAt)));
    }

    /** Tells whether a date that a page states is the time at which the site was generated. */
    boolean isBuildTime(W3cDate stated) {
        return stated.hasTime() && statedTimes.covers(stated.toInstant().getEpochSecond());
    }

    boolean isDecoration(Image image) {
        return isOnMostPages(images.getOrDefault(image, 0), FEWEST_FOR_IMAGE);
    }

    /** Undoes a change that most pages underwent alike: on a site without landmarks, that is how a new footer shows. */
    Identity lessTemplateEdits(Identity identity) {
        return identity.shift() != 0 && isOnMostPages(shifts.getOrDefault(identity.shift(), 0), FEWEST_FOR_EDIT)
                ? new Identity(
                        identity.fingerprint(),
                        identity.fingerprint().sum() - identity.shift(),
                        0,
                        identity.restless(),
                        identity.since())
                : identity;
    }

    private boolean isOnMostPages(int count, int fewest) {
        return count >= fewest && count * 2 > sampled;
    }
}
