package dev.portolan.console.beacon;

import dev.portolan.builder.source.visits.BeaconHit;
import dev.portolan.builder.source.visits.Outcome;
import dev.portolan.console.site.Site;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** One site's hits that are not yet saved. */
final class Inbox {
    static final int MAX_PER_SECOND = 30_000;

    /** What has arrived since the last save. */
    record Batch(List<BeaconHit> hits, Map<Outcome, Long> dropped) {
        Batch() {
            this(new ArrayList<>(), new EnumMap<>(Outcome.class));
        }
    }

    final Site site;
    private Batch batch = new Batch();
    private long second;
    private int inSecond;

    Inbox(Site site) {
        this.site = site;
    }

    synchronized Outcome add(BeaconHit hit, long millis) {
        if (millis / 1000 != second) {
            second = millis / 1000;
            inSecond = 0;
        }
        Outcome outcome = hit.outcome();
        if (outcome == Outcome.COUNTED && ++inSecond > MAX_PER_SECOND) {
            outcome = Outcome.SITE_RATE;
        } else if (outcome == Outcome.COUNTED && batch.hits().size() >= MAX_PER_SECOND) {
            outcome = Outcome.BUSY;
        }
        if (outcome == Outcome.COUNTED) {
            batch.hits().add(hit);
        } else {
            batch.dropped().merge(outcome, 1L, Long::sum);
        }
        return outcome;
    }

    synchronized Batch take() {
        Batch full = batch;
        batch = new Batch();
        return full;
    }
}
