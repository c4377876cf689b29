package dev.portolan.report.traffic;

import dev.portolan.builder.source.visits.Bot;
import dev.portolan.builder.source.visits.DailyHit;
import dev.portolan.builder.source.visits.Standing;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** All that one bot did. Hits that were shown to be an impostor's count only as that. */
public final class BotTotals {
    private final Bot bot;
    private long hits;
    private long confirmed;
    private long refuted;
    private long addresses;
    private @Nullable String lastPath;
    private @Nullable Instant lastSeen;
    private float[] delays = new float[16];
    private int delayCount;

    BotTotals(Bot bot) {
        this.bot = bot;
    }

    void add(DailyHit hit) {
        if (hit.standing() == Standing.REFUTED) {
            refuted += hit.hits();
            return;
        }
        hits += hit.hits();
        confirmed += hit.standing() == Standing.CONFIRMED ? hit.hits() : 0;
        addresses += hit.path().isEmpty() || hit.path().equals(lastPath) ? 0 : 1;
        lastPath = hit.path();
        lastSeen = lastSeen == null || hit.last().isAfter(lastSeen) ? hit.last() : lastSeen;
    }

    void addDelay(Duration delay) {
        delays = delayCount < delays.length ? delays : Arrays.copyOf(delays, delayCount * 2);
        delays[delayCount++] = delay.toSeconds() / 3600f;
    }

    void finish() {
        Arrays.sort(delays, 0, delayCount);
    }

    public Bot bot() {
        return bot;
    }

    public long hits() {
        return hits;
    }

    public long confirmed() {
        return confirmed;
    }

    public long refuted() {
        return refuted;
    }

    public long addresses() {
        return addresses;
    }

    public @Nullable Instant lastSeen() {
        return lastSeen;
    }

    /** Returns the median time from a page's change to the bot's next visit, over the changes that it did come for. */
    public @Nullable Double hoursAfterChange() {
        return delayCount == 0
                ? null
                : Math.round((delays[(delayCount - 1) / 2] + delays[delayCount / 2]) * 50.0) / 100.0;
    }

    /** Says whether its hits are "claimed", "confirmed" or "partly confirmed", or all "refuted". */
    public String standing() {
        return hits == 0
                ? "refuted"
                : confirmed == 0 ? "claimed" : confirmed == hits ? "confirmed" : "partly confirmed";
    }
}
