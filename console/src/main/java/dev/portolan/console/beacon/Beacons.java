package dev.portolan.console.beacon;

import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.beacon.BeaconHit;
import dev.portolan.builder.source.beacon.BeaconStore;
import dev.portolan.builder.source.beacon.Outcome;
import dev.portolan.console.site.Setting;
import dev.portolan.console.site.Site;
import dev.portolan.console.site.Sites;
import dev.portolan.console.store.DataFolder;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.render.Values;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;

/** All sites' beacons. A hit touches only memory, and one thread saves what has arrived five times a second. */
public final class Beacons implements Closeable {
    public static final String PATH = "/beacon/";
    public static final int HITS_A_MINUTE = 120;
    private static final int NEW_PAGES_AN_HOUR = 100;

    private static final int SAVE_MILLIS = 200;
    private static final int RELOAD_MILLIS = 2000;

    private final Sites sites;
    private final DataFolder data;
    private final Clock clock;
    private final Listener log;
    private final Quota hits = new Quota(HITS_A_MINUTE, Duration.ofMinutes(1));
    private final Quota newPages = new Quota(NEW_PAGES_AN_HOUR, Duration.ofHours(1));
    private final Map<String, Inbox> inboxes = new ConcurrentHashMap<>();
    private final Map<String, BeaconStore> stores = new ConcurrentHashMap<>();
    private final ScheduledExecutorService saver = Executors.newSingleThreadScheduledExecutor();

    public Beacons(Sites sites, DataFolder data, Clock clock, Listener log) {
        this.sites = sites;
        this.data = data;
        this.clock = clock;
        this.log = log;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Each task reports its own failures.
    public void start() {
        reload();
        saver.scheduleAtFixedRate(this::save, SAVE_MILLIS, SAVE_MILLIS, TimeUnit.MILLISECONDS);
        saver.scheduleWithFixedDelay(this::tryReload, RELOAD_MILLIS, RELOAD_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Reads again which sites are proved and have their beacon on. */
    public synchronized void reload() {
        Map<String, Site> proved = sites.proved().stream().collect(Collectors.toMap(Site::publicId, site -> site));
        proved.forEach((name, site) -> {
            if (site.settings().isOn(Setting.BEACON)) {
                inboxes.computeIfAbsent(name, absent -> new Inbox(site));
            }
        });
        inboxes.forEach((name, inbox) -> {
            Site site = proved.get(name);
            inbox.setOpen(site != null && site.settings().isOn(Setting.BEACON));
            // What a closed inbox has accepted is still saved, unless its site is gone.
            if (!inbox.isOpen() && (sites.find(inbox.site.id()).isEmpty() || save(inbox))) {
                inboxes.remove(name);
            }
        });
        for (String name : List.copyOf(stores.keySet())) {
            if (!proved.containsKey(name)) {
                Optional.ofNullable(stores.remove(name)).ifPresent(BeaconStore::close);
            }
        }
    }

    /**
     * Takes a hit, unless no proved site has a beacon of this name.
     *
     * @param client who asks, or "" if that is not known
     * @param judge says what the hit is to the site at an address
     */
    public Optional<Outcome> take(String name, String client, Function<Url, BeaconHit> judge) {
        Inbox inbox = inboxes.get(name);
        if (inbox == null) {
            return Optional.empty();
        }
        long now = clock.millis();
        return inbox.add(
                client.isEmpty()
                        ? BeaconHit.dropped(Outcome.PROXY)
                        : hits.take(inbox.site.id(), client, now)
                                ? judge.apply(inbox.site.url())
                                : BeaconHit.dropped(Outcome.CLIENT_RATE),
                now);
    }

    /** Returns the site's store, which is not the caller's to close. */
    public BeaconStore storeOf(Site site) {
        return stores.computeIfAbsent(site.publicId(), absent -> {
            try {
                return new BeaconStore(Files.createDirectories(data.state(site.id())), site.url(), clock);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** Saves all hits so far. */
    public synchronized void save() {
        inboxes.values().forEach(this::save);
    }

    /** Tells whether it went well. If not, the hits go back into the inbox, which turns new ones away once it is full. */
    private boolean save(Inbox inbox) {
        Inbox.Batch batch = inbox.take();
        try {
            if (!batch.hits().isEmpty() || !batch.dropped().isEmpty()) {
                storeOf(inbox.site)
                        .save(
                                batch.hits(),
                                batch.dropped(),
                                client -> newPages.take(inbox.site.id(), client, clock.millis()));
            }
            inbox.failing = false;
        } catch (RuntimeException e) {
            inbox.putBack(batch);
            if (!inbox.failing) {
                log.warn("the beacon cannot save the hits of site " + inbox.site.id() + ", and keeps trying: "
                        + e.getMessage());
            }
            inbox.failing = true;
        }
        return !inbox.failing;
    }

    private void tryReload() {
        try {
            reload();
        } catch (RuntimeException e) {
            log.warn("the beacon failed: " + e);
        }
    }

    /** Saves what is left. The web server must have stopped. */
    @Override
    public void close() {
        saver.shutdown();
        try {
            saver.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        save();
        for (Inbox inbox : inboxes.values()) {
            if (inbox.failing) {
                log.warn(Values.count(inbox.take().hits().size(), "hit") + " of site " + inbox.site.id()
                        + " could not be saved before the stop.");
            }
        }
        stores.values().forEach(BeaconStore::close);
    }
}
