package dev.portolan.report.traffic;

import dev.portolan.builder.source.visits.Bot;
import dev.portolan.builder.source.visits.DailyHit;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.url.Url;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the logs hold of one address.
 *
 * @param url null for the sum of all addresses that were withheld as private
 * @param hits those of search and AI crawlers
 * @param lastCrawled the time of the last of them, or null
 * @param lastStatus its answer
 * @param wasted how many of them met an error or a redirect
 * @param wastedStatus the last such answer
 * @param missedByPeople how often people got 404 or 410
 * @param missedByCrawlers how often search and AI crawlers did
 * @param missedByOthers how often other programs did
 * @param lastMissed when anyone last did, or null
 */
public record AddressHits(
        @Nullable Url url,
        Hits hits,
        @Nullable Instant lastCrawled,
        int lastStatus,
        long wasted,
        int wastedStatus,
        long missedByPeople,
        long missedByCrawlers,
        long missedByOthers,
        @Nullable Instant lastMissed) {
    /** Sums up one address's days, from which impostors are already taken out. */
    static AddressHits of(@Nullable Url url, List<DailyHit> days) {
        Hits hits = new Hits();
        DailyHit last = null;
        DailyHit lastWasted = null;
        DailyHit lastMissed = null;
        long wasted = 0;
        long[] missed = new long[3];
        for (DailyHit day : days) {
            Bot bot = day.bot();
            if (bot != null && bot != Bot.OTHER) {
                hits.add(Family.of(bot), day.hits());
                last = later(last, day);
                if (isWasted(day.status())) {
                    wasted += day.hits();
                    lastWasted = later(lastWasted, day);
                }
            }
            if (day.status() == 404 || day.status() == 410) {
                missed[bot == null ? 0 : bot == Bot.OTHER ? 2 : 1] += day.hits();
                lastMissed = later(lastMissed, day);
            }
        }
        return new AddressHits(
                url,
                hits,
                last == null ? null : last.last(),
                last == null ? 0 : last.status(),
                wasted,
                lastWasted == null ? 0 : lastWasted.status(),
                missed[0],
                missed[1],
                missed[2],
                lastMissed == null ? null : lastMissed.last());
    }

    static boolean isWasted(int status) {
        return status >= 300 && status != 304;
    }

    private static DailyHit later(@Nullable DailyHit known, DailyHit next) {
        return known == null || next.last().isAfter(known.last()) ? next : known;
    }

    /** Returns the address for a table's cell. */
    public Object address() {
        return url == null ? "(addresses withheld as private)" : url;
    }

    public long missed() {
        return missedByPeople + missedByCrawlers + missedByOthers;
    }

    ByteWriter writeTo(ByteWriter out) {
        return hits.writeTo(out.putNullable(url, ByteWriter::putUrl))
                .putNullable(lastCrawled, AddressHits::putTime)
                .putNumber(lastStatus)
                .putNumber(wasted)
                .putNumber(wastedStatus)
                .putNumber(missedByPeople)
                .putNumber(missedByCrawlers)
                .putNumber(missedByOthers)
                .putNullable(lastMissed, AddressHits::putTime);
    }

    static AddressHits readFrom(ByteReader in) {
        return new AddressHits(
                in.getNullable(ByteReader::getUrl),
                Hits.readFrom(in),
                in.getNullable(AddressHits::getTime),
                in.getCount(),
                in.getNumber(),
                in.getCount(),
                in.getNumber(),
                in.getNumber(),
                in.getNumber(),
                in.getNullable(AddressHits::getTime));
    }

    private static void putTime(ByteWriter out, Instant time) {
        out.putNumber(time.getEpochSecond());
    }

    private static Instant getTime(ByteReader in) {
        return Instant.ofEpochSecond(in.getNumber());
    }
}
