package dev.portolan.builder.history;

import dev.portolan.builder.state.History;
import dev.portolan.protocol.entry.ChangeFrequency;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Learns a page's changefreq from the changes seen. It can tell nothing faster than the builds themselves come. */
public final class Frequencies {
    private static final int ENOUGH_CHANGES = 3;
    /** A burst of edits on one afternoon is no rhythm. */
    private static final Duration ENOUGH_WITH_CHANGES = Duration.ofDays(3);
    /** A page that hardly changes shows that too, in time. */
    private static final Duration ENOUGH_WITHOUT = Duration.ofDays(90);
    /** A published value stays until the mean interval is outside its band by this factor. */
    private static final double SLACK = 1.5;

    /** Each band ends, in days, at about the geometric mean of its name and the next. */
    private static final List<Band> BANDS = List.of(
            new Band(ChangeFrequency.HOURLY, 0, 0.2),
            new Band(ChangeFrequency.DAILY, 0.2, 2.6),
            new Band(ChangeFrequency.WEEKLY, 2.6, 14.5),
            new Band(ChangeFrequency.MONTHLY, 14.5, 105),
            new Band(ChangeFrequency.YEARLY, 105, Double.MAX_VALUE));

    private record Band(ChangeFrequency name, double fromDays, double toDays) {}

    private Frequencies() {}

    /** Returns the frequency to publish, given the one that was learned before; null while too little is known. */
    public static @Nullable ChangeFrequency learn(History history, @Nullable ChangeFrequency published, Instant now) {
        long watched = now.getEpochSecond() - history.watchedSince();
        int changes = history.changes().size();
        // With the record full, the window holds enough changes however short it is.
        boolean enough = watched >= ENOUGH_WITHOUT.toSeconds()
                || (changes >= ENOUGH_CHANGES && watched >= ENOUGH_WITH_CHANGES.toSeconds())
                || (changes >= Dating.CHANGES_KEPT && watched >= changes * 1800L);
        if (!enough) {
            return published;
        }
        double days = watched / 86_400.0 / Math.max(0.5, changes);
        return BANDS.stream()
                .filter(band -> band.name == published && days >= band.fromDays / SLACK && days <= band.toDays * SLACK)
                .findFirst()
                .orElseGet(() -> BANDS.stream()
                        .filter(band -> days <= band.toDays)
                        .findFirst()
                        .orElseThrow())
                .name;
    }
}
