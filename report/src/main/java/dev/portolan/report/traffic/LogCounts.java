package dev.portolan.report.traffic;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.source.visits.Bot;
import dev.portolan.builder.source.visits.DailyHit;
import dev.portolan.builder.source.visits.DailyHits;
import dev.portolan.builder.source.visits.Privacy;
import dev.portolan.builder.source.visits.Standing;
import dev.portolan.builder.source.visits.VisitRules;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.model.Rows;
import dev.portolan.report.site.Site;
import dev.portolan.report.site.Spool;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The stored log counts, summed in one pass by bot, day, status and address. */
public final class LogCounts {
    private final Site site;
    private final Spool spool;
    private final Privacy privacy;
    private final Optional<Span> span;
    private final Map<Bot, BotTotals> bots = new EnumMap<>(Bot.class);
    private final Map<LocalDate, Hits> days = new HashMap<>();
    private final Map<Integer, Hits> statuses = new TreeMap<>();
    private final Ranked<AddressHits> crawled;
    private final Ranked<AddressHits> missed;
    private final Ranked<AddressHits> wasted;
    private final Ranked<AddressHits> unlisted;

    /** For each listed page, Googlebot's last visit and its first after the page's change, in epoch seconds, or 0. */
    private final long[] lastVisits;

    private final long[] returns;
    private final List<DailyHit> ofOnePath = new ArrayList<>();
    private final ByteWriter record = new ByteWriter();

    /** The times of the first and the last hit in the logs. */
    public record Span(Instant first, Instant last) {
        @Override
        public String toString() {
            return day(first).equals(day(last)) ? day(first).toString() : day(first) + " to " + day(last);
        }
    }

    public LogCounts(Site site, DailyHits stored, Spool spool) {
        this.site = site;
        this.spool = spool;
        this.privacy = new Privacy(site.build().baseUrl(), VisitRules.DEFAULTS);
        this.crawled = new Ranked<>(spool, AddressHits::readFrom);
        this.missed = new Ranked<>(spool, AddressHits::readFrom);
        this.wasted = new Ranked<>(spool, AddressHits::readFrom);
        this.unlisted = new Ranked<>(spool, AddressHits::readFrom);
        // A change before the logs begin may have had its visit before them too, so their span must be known first.
        LongSummaryStatistics times = new LongSummaryStatistics();
        stored.forEach(hit -> {
            times.accept(hit.first().getEpochSecond());
            times.accept(hit.last().getEpochSecond());
        });
        this.span = times.getCount() == 0
                ? Optional.empty()
                : Optional.of(new Span(Instant.ofEpochSecond(times.getMin()), Instant.ofEpochSecond(times.getMax())));
        this.lastVisits = new long[span.isEmpty() ? 0 : site.size()];
        this.returns = new long[lastVisits.length];
        stored.forEach(this::add);
        endPath();
        bots.values().forEach(BotTotals::finish);
    }

    private void add(DailyHit hit) {
        if (!ofOnePath.isEmpty() && !ofOnePath.get(0).path().equals(hit.path())) {
            endPath();
        }
        Bot bot = hit.bot();
        if (bot != null) {
            bots.computeIfAbsent(bot, BotTotals::new).add(hit);
        }
        if (hit.standing() != Standing.REFUTED) {
            ofOnePath.add(hit);
            if (bot != null && bot != Bot.OTHER) {
                days.computeIfAbsent(hit.day(), first -> new Hits()).add(Family.of(bot), hit.hits());
                statuses.computeIfAbsent(hit.status(), first -> new Hits()).add(Family.of(bot), hit.hits());
            }
        }
    }

    private void endPath() {
        if (ofOnePath.isEmpty()) {
            return;
        }
        Url url = ofOnePath.get(0).url(site.build().baseUrl()).orElse(null);
        AddressHits sum = AddressHits.of(url, ofOnePath);
        long place = sum.hits().total() + sum.missed() == 0 ? 0 : spool.add(sum.writeTo(record.clear()));
        if (sum.hits().total() > 0) {
            crawled.add(place, (double) sum.hits().total());
        }
        if (sum.wasted() > 0) {
            wasted.add(place, (double) sum.wasted());
        }
        if (sum.missed() > 0) {
            // Scanners ask for the same few files on every site, however often.
            missed.add(place, sum.missedByPeople() + sum.missedByCrawlers() + 1 - 1.0 / (1 + sum.missedByOthers()));
        }
        int id = url == null ? Site.NONE : site.find(url);
        if (id != Site.NONE && site.isListed(id)) {
            notePage(id);
        } else if (url != null
                && url.isUnder(site.build().baseUrl())
                && !privacy.isAsset(url)
                && ofOnePath.stream()
                        .anyMatch(hit -> hit.bot() == Bot.GOOGLEBOT && !AddressHits.isWasted(hit.status()))) {
            unlisted.add(place, (double) sum.hits().of(Family.GOOGLEBOT));
        }
        ofOnePath.clear();
    }

    private void notePage(int id) {
        Instant changed = changeWithinLogs(id);
        Map<Bot, Instant> next = new EnumMap<>(Bot.class);
        for (DailyHit hit : ofOnePath) {
            if (hit.bot() == Bot.GOOGLEBOT) {
                lastVisits[id] = Math.max(lastVisits[id], hit.last().getEpochSecond());
            }
            if (hit.bot() != null && changed != null && !hit.last().isBefore(changed)) {
                // Of each day only the first and the last hit are known.
                next.merge(
                        hit.bot(),
                        hit.first().isBefore(changed) ? hit.last() : hit.first(),
                        (one, other) -> one.isBefore(other) ? one : other);
            }
        }
        next.forEach(
                (bot, time) -> requireNonNull(bots.get(bot)).addDelay(Duration.between(requireNonNull(changed), time)));
        returns[id] = next.getOrDefault(Bot.GOOGLEBOT, Instant.EPOCH).getEpochSecond();
    }

    private @Nullable Instant changeWithinLogs(int id) {
        Instant changed = site.changedAt(id);
        return changed != null && !day(changed).isBefore(day(span.orElseThrow().first)) ? changed : null;
    }

    private static LocalDate day(Instant time) {
        return LocalDate.ofInstant(time, ZoneOffset.UTC);
    }

    /** Returns the time that the logs cover; empty if the state holds none. */
    public Optional<Span> span() {
        return span;
    }

    /** Returns the named bots, the busiest first, and then all others as one. */
    public List<BotTotals> bots() {
        return bots.values().stream()
                .sorted(Comparator.comparing((BotTotals each) -> each.bot() == Bot.OTHER)
                        .thenComparing(BotTotals::hits, Comparator.reverseOrder()))
                .toList();
    }

    /** Returns the crawlers' hits for every day of the span, in UTC. */
    public List<Map.Entry<LocalDate, Hits>> byDay() {
        return span.stream()
                .flatMap(all -> day(all.first).datesUntil(day(all.last).plusDays(1)))
                .map(day -> Map.entry(day, days.getOrDefault(day, new Hits())))
                .toList();
    }

    public List<Map.Entry<Integer, Hits>> byStatus() {
        return List.copyOf(statuses.entrySet());
    }

    /** Returns the hits of all search and AI crawlers. */
    public long crawlerHits() {
        return statuses.values().stream().mapToLong(Hits::total).sum();
    }

    public long hitsOf(Family family) {
        return statuses.values().stream().mapToLong(hits -> hits.of(family)).sum();
    }

    public long wastedHits() {
        return byStatus().stream()
                .filter(status -> AddressHits.isWasted(status.getKey()))
                .mapToLong(status -> status.getValue().total())
                .sum();
    }

    public Rows<AddressHits> crawled() {
        return crawled.rows();
    }

    /** Returns the addresses that answered 404 or 410. */
    public Rows<AddressHits> missed() {
        return missed.rows();
    }

    /** Returns the addresses at which crawlers met errors or redirects. */
    public Rows<AddressHits> wasted() {
        return wasted.rows();
    }

    /** Returns the pages that Googlebot got and that the sitemap lacks. */
    public Rows<AddressHits> unlisted() {
        return unlisted.rows();
    }

    /** Returns when Googlebot last asked for a listed page, or null. */
    public @Nullable Instant lastVisit(int id) {
        return lastVisits[id] == 0 ? null : Instant.ofEpochSecond(lastVisits[id]);
    }

    /** Returns when Googlebot first came after the page's change, or null if the logs do not show that. */
    public @Nullable Instant returnAfterChange(int id) {
        return returns[id] == 0 ? null : Instant.ofEpochSecond(returns[id]);
    }
}
