package dev.portolan.console.work;

import dev.portolan.builder.settings.Listener;
import dev.portolan.console.account.Accounts;
import dev.portolan.console.account.Passes;
import dev.portolan.console.beacon.Beacons;
import dev.portolan.console.job.Jobs;
import dev.portolan.console.job.Workers;
import dev.portolan.console.setup.ConsoleSettings;
import dev.portolan.console.site.Claims;
import dev.portolan.console.site.Connections;
import dev.portolan.console.site.Site;
import dev.portolan.console.site.Sites;
import dev.portolan.console.store.DataFolder;
import dev.portolan.console.store.Store;
import dev.portolan.protocol.url.Url;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** The parts of a running console, which its jobs and its pages share. */
public final class Services {
    private final ConsoleSettings settings;
    private final DataFolder data;
    private final Store store;
    private final Passes passes;
    private final Accounts accounts;
    private final Sites sites;
    private final Jobs jobs;
    private final Workers workers;
    private final Beacons beacons;
    private final Map<Long, Lock> turns = new ConcurrentHashMap<>();

    public Services(ConsoleSettings settings, DataFolder data, Store store, Listener log) {
        this.settings = settings;
        this.data = data;
        this.store = store;
        passes = new Passes(store, settings.clock());
        accounts = new Accounts(store, passes);
        sites = new Sites(store);
        jobs = new Jobs(store, settings.clock());
        beacons = new Beacons(sites, data, settings.clock(), log);
        workers = new Workers(jobs, data, settings.clock(), log);
    }

    /** Returns the root at which the console is reached, as noted at its last start. */
    public static Url urlIn(Store store) {
        return Url.parse(store.setting("url"));
    }

    public Url url() {
        return urlIn(store);
    }

    public void setUrl(Url url) {
        store.set("url", url);
    }

    public ConsoleSettings settings() {
        return settings;
    }

    public DataFolder data() {
        return data;
    }

    public Passes passes() {
        return passes;
    }

    public Accounts accounts() {
        return accounts;
    }

    public Sites sites() {
        return sites;
    }

    public Claims claims() {
        return new Claims(sites, settings);
    }

    public Connections connections() {
        return new Connections(store, settings);
    }

    public Beacons beacons() {
        return beacons;
    }

    public Jobs jobs() {
        return jobs;
    }

    public Workers workers() {
        return workers;
    }

    public DiskQuota quota() {
        return new DiskQuota(store, data, accounts, sites, jobs);
    }

    Lock turnsOf(Site site) {
        return turns.computeIfAbsent(site.id(), id -> new ReentrantLock(true));
    }
}
