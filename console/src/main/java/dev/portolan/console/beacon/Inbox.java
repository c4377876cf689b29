package dev.portolan.console.beacon;

import dev.portolan.builder.source.beacon.BeaconHit;
import dev.portolan.builder.source.beacon.Outcome;
import dev.portolan.console.site.Site;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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

    /** Whether the last save failed. */
    volatile boolean failing;

    private boolean open = true;
    private Batch batch = new Batch();
    private int saving;
    private long second;
    private int inSecond;

    Inbox(Site site) {
        this.site = site;
    }

    synchronized boolean isOpen() {
        return open;
    }

    synchronized void setOpen(boolean open) {
        this.open = open;
    }

    /** Returns what becomes of the hit, or nothing if the inbox is closed. */
    synchronized Optional<Outcome> add(BeaconHit hit, long millis) {
        if (!open) {
            return Optional.empty();
        }
        if (millis / 1000 != second) {
            second = millis / 1000;
            inSecond = 0;
        }
        Outcome outcome = hit.outcome();
        if (outcome == Outcome.COUNTED && ++inSecond > MAX_PER_SECOND) {
            outcome = Outcome.SITE_RATE;
        } else if (outcome == Outcome.COUNTED && batch.hits().size() + (failing ? saving : 0) >= MAX_PER_SECOND) {
            outcome = Outcome.BUSY;
        }
        if (outcome == Outcome.COUNTED) {
            batch.hits().add(hit);
        } else {
            batch.dropped().merge(outcome, 1L, Long::sum);
        }
        return Optional.of(outcome);
    }

    synchronized Batch take() {
        Batch full = batch;
        batch = new Batch();
        saving = full.hits().size();
        return full;
    }

    synchronized void putBack(Batch unsaved) {
        saving = 0;
        batch.hits().addAll(0, unsaved.hits());
        unsaved.dropped().forEach((why, count) -> batch.dropped().merge(why, count, Long::sum));
    }
}
