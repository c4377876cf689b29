package dev.portolan.builder.source.visits;

import dev.portolan.builder.state.Database;
import dev.portolan.protocol.url.Url;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Counts a site's hits into its state, from one thread and in bounded memory. Nothing is kept until {@link #commit}. */
public final class HitRecorder {
    /** How many bits a filing takes: two for the standing, and the rest for a hash of the path, or 0 if it was withheld. */
    public static final int FILING_BITS = 12;

    private static final int MAX_EVENTS = 2_000_000;
    private static final int MAX_CACHED = 50_000;

    /** Remembers how a hit was counted, for an origin that may deliver it again. */
    public interface Memory {
        /** For hits that come once. */
        Memory NONE = new Memory() {
            @Override
            public int recall() {
                return -1;
            }

            @Override
            public void remember(int filing) {}
        };

        /** Returns the filing that was remembered for the current hit, or -1 if it is new. */
        int recall();

        void remember(int filing);
    }

    /** The hits on one stored path that are not yet written. */
    private static final class Pending {
        private final VisitedPage page;
        private final int filing;
        private long[] events = new long[2];
        private int size;

        Pending(String path) {
            page = new VisitedPage(path);
            filing = path.isEmpty() ? 0 : (1 + Math.floorMod(path.hashCode(), (1 << (FILING_BITS - 2)) - 1)) << 2;
        }
    }

    /** What a request's target comes to: its stored path, or "", and whether it is an asset. */
    private record Target(Pending pending, boolean asset) {}

    private record Claim(Bot bot, String address) {}

    private final Database database;
    private final Privacy privacy;
    private final BotCheck botCheck;
    private final Clock clock;
    private final SiteKey key;
    private final DailyHits daily;
    private final VisitedPages visited;
    private final int minVisitors;
    private final long maxHeldBytes = Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 4);
    private final Map<String, Pending> pending = new HashMap<>();
    private final Map<String, Target> targets = new HashMap<>();
    private final Map<String, Optional<Bot>> agents = new HashMap<>();
    private final Map<Claim, Standing> standings = new HashMap<>();
    private long heldBytes;
    private int events;
    private long visits;
    private long withheldVisits;

    public HitRecorder(Database database, Privacy privacy, BotCheck botCheck, Clock clock) {
        this.database = database;
        this.privacy = privacy;
        this.botCheck = botCheck;
        this.clock = clock;
        this.key = new SiteKey(database);
        this.daily = new DailyHits(database);
        this.visited = new VisitedPages(database);
        this.minVisitors = privacy.rules().minVisitors();
        // What is deleted must not linger in the file's free pages.
        database.number("PRAGMA secure_delete = ON");
    }

    /** Counts a hit on the site's host, unless the memory has it. */
    public void add(Hit hit, Memory memory) {
        Target target = targetOf(hit.target());
        Bot bot = hit.userAgent() == null
                ? null
                : cached(agents, hit.userAgent(), Bot::of).orElse(null);
        boolean visit = bot == null
                && !target.asset
                && (hit.status() == 200 || hit.status() == 304)
                && hit.method().equals("GET");
        if (visit || bot != null || hit.status() >= 400) {
            boolean counts = file(hit, bot, target.pending, memory);
            if (visit) {
                addVisit(hit, target.pending.page, counts);
            }
        }
        if (events > MAX_EVENTS || heldBytes > maxHeldBytes) {
            write();
        }
    }

    /**
     * Files a new hit. One that was seen before is moved if more is now known: its path may be kept, or its bot was checked.
     *
     * @return whether it is new to this path
     */
    private boolean file(Hit hit, @Nullable Bot bot, Pending path, Memory memory) {
        Standing standing = bot == null
                        || bot == Bot.OTHER
                        || botCheck == BotCheck.NONE
                        || hit.address().isEmpty()
                ? Standing.CLAIMED
                : cached(standings, new Claim(bot, hit.address()), claim -> botCheck.check(claim.bot, claim.address));
        int before = memory.recall();
        if (before >= 0) {
            Standing was = Standing.ALL.get(before & 3);
            int wasPath = before & ~3;
            standing = standing == Standing.CLAIMED ? was : standing;
            if (wasPath != 0 && wasPath != path.filing) {
                // It stands under a path that other rules gave it, and which is not known now.
                if (path.filing != 0) {
                    memory.remember(path.filing | (before & 3));
                }
                return true;
            }
            if (wasPath == path.filing && was == standing) {
                return false;
            }
            hold(wasPath == 0 ? pendingOf("") : path, DailyHits.event(hit, bot, was, true));
        }
        hold(path, DailyHits.event(hit, bot, standing, false));
        memory.remember(path.filing | Standing.ALL.indexOf(standing));
        return before < 0 || (before & ~3) != path.filing;
    }

    private void addVisit(Hit hit, VisitedPage page, boolean counts) {
        visits++;
        if (page.path.isEmpty()) {
            withheldVisits++;
            return;
        }
        if (counts) {
            page.addVisits(1, hit.second() / DailyHits.DAY);
        }
        // Visitors are a set, so a hit that comes again does no harm, and lets a higher minimum be met.
        if (page.visitors < minVisitors) {
            page.addVisitor(key.visitor(hit.address(), page.path));
        }
    }

    private void hold(Pending path, long event) {
        if (path.size == path.events.length) {
            path.events = Arrays.copyOf(path.events, path.size * 2);
        }
        path.events[path.size++] = event;
        events++;
        heldBytes += 16;
    }

    private Target targetOf(String raw) {
        Target target = targets.get(raw);
        if (target == null) {
            Optional<Url> url = privacy.parse(raw);
            target = new Target(
                    pendingOf(url.flatMap(privacy::publicForm)
                            .map(Url::pathAndQuery)
                            .orElse("")),
                    url.map(privacy::isAsset).orElse(true));
            targets.put(raw, target);
            heldBytes += 120 + raw.length();
        }
        return target;
    }

    private Pending pendingOf(String path) {
        return pending.computeIfAbsent(path, first -> {
            heldBytes += 200 + path.length();
            return new Pending(path);
        });
    }

    private static <K, V> V cached(Map<K, V> cache, K key, Function<K, V> finder) {
        if (cache.size() > MAX_CACHED) {
            cache.clear();
        }
        return cache.computeIfAbsent(key, finder);
    }

    private void write() {
        boolean mayExist = !daily.isEmpty();
        List<Pending> paths = new ArrayList<>(pending.values());
        paths.removeIf(path -> path.size == 0 && path.page.visitors == 0);
        paths.sort(Comparator.comparing(path -> path.page.path));
        for (Pending path : paths) {
            daily.add(path.page.path, path.events, path.size, mayExist);
            if (path.page.visitors > 0) {
                visited.add(path.page, minVisitors, mayExist);
            }
        }
        pending.clear();
        targets.clear();
        heldBytes = 0;
        events = 0;
    }

    /** Returns how many of the hits so far were visits, whether new or not. */
    public long visits() {
        return visits;
    }

    /** Returns how many of those went to addresses that are withheld. */
    public long withheldVisits() {
        return withheldVisits;
    }

    /** Stores all so far. The recorder may be used further. */
    public void commit() {
        write();
        visited.forgetVisitors(minVisitors, clock);
        database.commit();
    }
}
