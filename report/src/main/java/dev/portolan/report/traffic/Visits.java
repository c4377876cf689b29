package dev.portolan.report.traffic;

import dev.portolan.builder.source.beacon.BeaconView;
import dev.portolan.builder.source.visits.DailyHit;
import dev.portolan.builder.source.visits.DailyHits;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.model.Rows;
import dev.portolan.report.site.Site;
import dev.portolan.report.site.Spool;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** People's visits to pages, as the logs or the beacon counted them. Both may have seen one visit, so they are never summed. */
public final class Visits {
    /** All visits to one page. */
    public record OfPage(Url url, long visits, Instant last) {}

    private final String counter;
    private final Url site;
    private final Spool spool;
    private final NavigableMap<LocalDate, Long> days = new TreeMap<>();
    private final Ranked<OfPage> pages;
    private final ByteWriter record = new ByteWriter();
    private String path = "";
    private long ofPath;
    private long lastSecond;

    private Visits(String counter, DailyHits stored, Url site, Spool spool) {
        this.counter = counter;
        this.site = site;
        this.spool = spool;
        this.pages = new Ranked<>(
                spool, in -> new OfPage(in.getUrl(), in.getNumber(), Instant.ofEpochSecond(in.getNumber())));
        stored.forEach(hit -> {
            if (hit.isVisit()) {
                add(hit);
            }
        });
        endPath();
    }

    /** Returns the visits of the logs and those of the beacon, if each has any. */
    public static List<Visits> in(SiteState state, Site site, Spool spool) {
        Url base = site.build().baseUrl();
        List<Visits> all = new ArrayList<>(List.of(new Visits("logs", new DailyHits(state.database()), base, spool)));
        try (BeaconView beacon = BeaconView.in(state.folder(), base).orElse(null)) {
            if (beacon != null) {
                all.add(new Visits("beacon", beacon.daily(), base, spool));
            }
        }
        return all.stream().filter(visits -> !visits.days.isEmpty()).toList();
    }

    private void add(DailyHit hit) {
        if (!hit.path().equals(path)) {
            endPath();
            path = hit.path();
        }
        days.merge(hit.day(), hit.hits(), Long::sum);
        ofPath += hit.hits();
        lastSecond = Math.max(lastSecond, hit.last().getEpochSecond());
    }

    /** Visits to addresses that were withheld count in their days alone. */
    private void endPath() {
        if (!path.isEmpty()) {
            record.clear()
                    .putUrl(Url.ofNormalForm(site.origin() + path))
                    .putNumber(ofPath)
                    .putNumber(lastSecond);
            pages.add(spool.add(record), (double) ofPath);
        }
        ofPath = 0;
        lastSecond = 0;
    }

    /** Returns "logs" or "beacon". */
    public String counter() {
        return counter;
    }

    public long total() {
        return days.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Returns the visits of every day from the first to the last, in UTC. */
    public List<Map.Entry<LocalDate, Long>> byDay() {
        return days.firstKey()
                .datesUntil(days.lastKey().plusDays(1))
                .map(day -> Map.entry(day, days.getOrDefault(day, 0L)))
                .toList();
    }

    /** Returns the pages, the most visited first. */
    public Rows<OfPage> pages() {
        return pages.rows();
    }
}
