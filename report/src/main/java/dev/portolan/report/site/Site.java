package dev.portolan.report.site;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.PageStore;
import dev.portolan.builder.state.SiteState;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.builder.state.Verdict;
import dev.portolan.builder.state.VerdictCodec;
import dev.portolan.protocol.address.Spellings;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Every address that the last build judged, numbered in their sorted order. Memory holds a 64-bit hash of each; the address itself lies in the spool. */
public final class Site {
    /** The number of an address that the build did not judge. */
    public static final int NONE = -1;

    private static final Hasher64 HASHER = Hashing.komihash5_0();
    private static final Pattern STATUS = Pattern.compile("answered (\\d{3})");

    /** What is kept of a verdict. A listed address has no skip. */
    private record Entry(
            String url,
            String title,
            @Nullable Skip skip,
            String foundAt,
            @Nullable Url foundOn) {}

    private final Build build;
    private final List<PageStore> stores;
    private final Spool spool;
    private final long[] hashes;
    private final List<@Nullable SkipReason> reasons = new ArrayList<>();
    private final BitSet failing = new BitSet();
    private final long[] places;
    private final long[] changedAt;
    private final int[] slots;
    private final int[] targets;

    public Site(SiteState state, Build build, Spool spool) throws IOException {
        this.build = build;
        this.stores = PageStore.of(state.database(), build);
        this.spool = spool;
        LongStream.Builder spooled = LongStream.builder();
        LongStream.Builder hashed = LongStream.builder();
        LongStream.Builder dates = LongStream.builder();
        ByteWriter record = new ByteWriter();
        try (Snapshot snapshot = Snapshot.open(state.builds().snapshotFile(build))) {
            Snapshot.Cursor cursor = snapshot.cursor();
            for (Verdict verdict = cursor.next(); verdict != null; verdict = cursor.next()) {
                W3cDate lastmod = null;
                record.clear().putString(verdict.url());
                if (verdict instanceof Verdict.Listed listed) {
                    failing.set(reasons.size(), listed.history().failingSince() != 0);
                    reasons.add(null);
                    lastmod = listed.entry().lastmod();
                    record.putString(listed.title()).putBoolean(false);
                } else if (verdict instanceof Verdict.Skipped skipped) {
                    reasons.add(skipped.skip().reason());
                    VerdictCodec.write(record.putString("").putBoolean(true), skipped.skip());
                }
                Url page = verdict.place().page();
                spooled.add(spool.add(
                        record.putString(page == null ? verdict.place().toString() : "")
                                .putNullable(page, ByteWriter::putUrl)));
                dates.add(lastmod == null ? 0 : lastmod.toInstant().getEpochSecond());
                hashed.add(hash(verdict.url()));
            }
        }
        hashes = hashed.build().toArray();
        places = spooled.build().toArray();
        changedAt = dates.build().toArray();
        slots = new int[Integer.highestOneBit(size() + 1) * 4];
        Arrays.fill(slots, NONE);
        ids().forEach(id -> slots[slot(hashes[id])] = id);
        targets = ids().map(this::findTarget).toArray();
    }

    private static long hash(String url) {
        return HASHER.hashBytesToLong(url.getBytes(ISO_8859_1));
    }

    private int slot(long hash) {
        int slot = (int) hash & (slots.length - 1);
        while (slots[slot] != NONE && hashes[slots[slot]] != hash) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private int findTarget(int id) {
        Skip skip = skip(id);
        if (skip == null || skip.target() == null) {
            return NONE;
        }
        int target = find(skip.target());
        for (int i = 0; i < stores.size() && target == NONE && skip.reason() == SkipReason.REDIRECT; i++) {
            // A redirect to the site's www or http twin stays in the site, but is no loop.
            int twin = find(stores.get(i).addresses().ofLink(skip.target()));
            target = twin == id ? NONE : twin;
        }
        return target;
    }

    private Entry entry(int id) {
        ByteReader in = spool.read(places[id]);
        return new Entry(
                in.getString(),
                in.getString(),
                in.getNullable(VerdictCodec::readSkip),
                in.getString(),
                in.getNullable(ByteReader::getUrl));
    }

    public Build build() {
        return build;
    }

    /** Returns where the build's pages are stored; none if it read no page. */
    public List<PageStore> stores() {
        return stores;
    }

    public int size() {
        return reasons.size();
    }

    public IntStream ids() {
        return IntStream.range(0, size());
    }

    public IntStream listed() {
        return ids().filter(this::isListed);
    }

    public IntStream skippedAs(SkipReason reason) {
        return ids().filter(id -> reasons.get(id) == reason);
    }

    public int find(Url url) {
        return slots[slot(hash(url.toString()))];
    }

    /** Finds what a link reaches. A folder's files are known by one spelling each, and may be linked by any. */
    public int findLinked(Url url) {
        int id = find(url);
        if (id == NONE && url.sameOrigin(build.baseUrl())) {
            for (Url spelling : Spellings.ofFile(url)) {
                int other = find(spelling);
                if (other != NONE && reason(other) != SkipReason.NOT_FOUND) {
                    return other;
                }
            }
        }
        return id;
    }

    /** Returns the address, which must not be one that was skipped as unusable. */
    public Url url(int id) {
        return spool.read(places[id]).getUrl();
    }

    /** Returns the address as a {@link Url}, or as text if it is unusable. */
    public Object address(int id) {
        return reason(id) == SkipReason.INVALID_URL ? entry(id).url : url(id);
    }

    public boolean isListed(int id) {
        return reasons.get(id) == null;
    }

    /** Tells whether the address failed in the build, even if it is still listed for its grace period. */
    public boolean isFailing(int id) {
        return failing.get(id) || reason(id) == SkipReason.UNREACHABLE;
    }

    /** Tells whether the build itself wrote this file, which a folder lacks until then. */
    public boolean isOwnOutput(int id) {
        String url = entry(id).url;
        String name = url.substring(url.lastIndexOf('/') + 1);
        return build.files().stream().anyMatch(file -> file.name().equals(name))
                && url.equals(build.sitemapUrl().folder() + name)
                && describe(id).equals(Skip.NOT_IN_FOLDER);
    }

    public @Nullable SkipReason reason(int id) {
        return reasons.get(id);
    }

    public @Nullable Skip skip(int id) {
        return isListed(id) ? null : entry(id).skip;
    }

    /** Says why the address is not listed, or that it is, as a clause that follows "it". */
    public String describe(int id) {
        Skip skip = skip(id);
        return skip != null
                ? skip.describe()
                : failing.get(id) ? "could not be read, and stays listed for its grace period" : "is listed";
    }

    /** Returns the HTTP status with which an address that is not listed answered, or 0. */
    public int status(int id) {
        Matcher status = STATUS.matcher(describe(id));
        return status.lookingAt() ? Integer.parseInt(status.group(1)) : reason(id) == SkipReason.NOT_FOUND ? 404 : 0;
    }

    /** Returns a listed page's title, or "". */
    public String title(int id) {
        return entry(id).title;
    }

    /** Returns the page that first linked to the address, or else the name of its source. */
    public Object foundAt(int id) {
        Entry entry = entry(id);
        return entry.foundOn != null ? entry.foundOn : entry.foundAt;
    }

    /** Returns a listed page's lastmod. */
    public @Nullable Instant changedAt(int id) {
        return changedAt[id] == 0 ? null : Instant.ofEpochSecond(changedAt[id]);
    }

    /** Returns the address that this one redirects to, names as its canonical, or is a spelling of. */
    public int target(int id) {
        return targets[id];
    }

    /** Follows the redirects from an address, which may be none. */
    public Route route(int start) {
        List<Integer> steps = new ArrayList<>(List.of(start));
        for (int id = start;
                reason(id) == SkipReason.REDIRECT && targets[id] != NONE && steps.size() <= Fetcher.MAX_REDIRECTS + 1;
                id = targets[id]) {
            boolean again = steps.contains(targets[id]);
            steps.add(targets[id]);
            if (again) {
                return new Route(steps, steps.size() - 1, true);
            }
        }
        Skip last = skip(steps.get(steps.size() - 1));
        boolean leavesSite = last != null && last.reason() == SkipReason.REDIRECT && last.target() != null;
        return new Route(steps, steps.size() - (leavesSite ? 0 : 1), false);
    }
}
