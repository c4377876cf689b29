package dev.portolan.builder.source.crawl;

import dev.portolan.builder.page.Fingerprint;
import dev.portolan.builder.page.PageDetails;
import dev.portolan.builder.page.PageReader;
import dev.portolan.builder.page.Trait;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.state.Identity;
import dev.portolan.builder.state.PageStore;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.builder.state.StoredPage;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.time.Clock;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Reads pages, and tells whether their content has changed since it was published. When it seems to have, the page is
 * fetched once more, and whatever differs between the two answers is not counted.
 */
public final class Revisions {
    /** Fetches a page again, at once or after a pause long enough for a clock on it to tick. */
    @FunctionalInterface
    public interface Refetch {
        Optional<PageReader.Page> fetch(boolean afterPause) throws IOException;
    }

    /** More threads parsing than there are cores would starve the JIT compiler. */
    private final Semaphore cores = new Semaphore(Runtime.getRuntime().availableProcessors());

    private final PageStore store;
    private final Snapshot previous;
    private final Clock clock;

    public Revisions(PageStore store, SourceContext context) {
        this.store = store;
        this.previous = context.previous();
        this.clock = context.settings().clock();
    }

    /** Returns the hash by which identical bytes are known without reading them. */
    public static long hash(byte[] content, String contentType) {
        // Two different checksums make 64 bits, and the processor computes both at the speed of memory.
        java.util.zip.CRC32 low = new java.util.zip.CRC32();
        CRC32C high = new CRC32C();
        low.update(content);
        high.update(content);
        return ((high.getValue() << 32) | low.getValue()) + contentType.hashCode();
    }

    public PageReader.Page read(Url url, byte[] html, String contentType) {
        cores.acquireUninterruptibly();
        try {
            return PageReader.read(url, html, contentType);
        } finally {
            cores.release();
        }
    }

    /** Identifies a document by a number that changes with it. */
    public Identity identifyDocument(long hash, @Nullable StoredPage stored) {
        return asItIs(Fingerprint.ofDocument(hash), stored);
    }

    /** Identifies a page that was just read at the crawled address. */
    public Identity identify(Url url, PageReader.Page page, @Nullable StoredPage stored, Refetch refetch)
            throws IOException {
        Identity plain = asItIs(page.facts().fingerprint(), stored);
        Fingerprint now = plain.fingerprint();
        Fingerprint published = previous.find(store.addresses().toPublic(url))
                .map(verdict -> verdict.history().fingerprint())
                .orElse(null);
        if (published == null || !plain.differsFrom(published)) {
            return plain;
        }
        Optional<PageReader.Page> second = refetch.fetch(false).filter(again -> differs(page, again));
        if (second.isEmpty()
                && (plain.restless()
                        || published.order() == Fingerprint.MASKED
                        || page.facts().is(Trait.SHOWS_CLOCK))) {
            second = refetch.fetch(true).filter(again -> differs(page, again));
        }
        if (second.isEmpty()) {
            return new Identity(
                    now,
                    0,
                    page.facts().is(Trait.MARKS_MAIN) ? 0 : now.sum() - published.sum(),
                    plain.restless(),
                    plain.since());
        }
        int[] blocks = page.details().blocks();
        int[] steady = common(blocks, second.get().details().blocks());
        Fingerprint masked = now.masked(steady);
        boolean steadyWording =
                now.wording() == second.get().facts().fingerprint().wording();
        boolean reworded = steadyWording && now.wording() != published.wording();
        Identity before = stored == null ? null : stored.identity();
        Optional<PageDetails> old =
                before != null && before.fingerprint().sameContent(published) ? store.details(url) : Optional.empty();
        long time = clock.instant().getEpochSecond();
        if (old.isPresent()) {
            int[] oldBlocks = old.get().blocks();
            boolean same = !reworded
                    && oldBlocks.length
                            <= Math.max(blocks.length, second.get().details().blocks().length)
                    && common(steady, oldBlocks).length == steady.length;
            return new Identity(
                    same
                            ? published
                            : new Fingerprint(
                                    masked.method(),
                                    masked.sum() + (masked.sameContent(published) ? 1 : 0),
                                    masked.order(),
                                    masked.wording()),
                    0,
                    0,
                    true,
                    time);
        }
        // With no stored copy, a fingerprint that took the restless parts in can be compared by its wording alone.
        boolean same = !reworded && published.order() != Fingerprint.MASKED;
        return new Identity(masked, same ? published.sum() : 0, 0, true, time);
    }

    private Identity asItIs(Fingerprint fingerprint, @Nullable StoredPage stored) {
        Identity before = stored == null ? null : stored.identity();
        if (before == null) {
            return Identity.of(fingerprint, clock.instant());
        }
        return before.fingerprint().sameContent(fingerprint)
                ? before
                : new Identity(
                        fingerprint, 0, 0, before.restless(), clock.instant().getEpochSecond());
    }

    private static boolean differs(PageReader.Page first, PageReader.Page second) {
        return !first.facts().fingerprint().sameContent(second.facts().fingerprint());
    }

    /** Returns the blocks that both have, as often as both have them. */
    private static int[] common(int[] first, int[] second) {
        Map<Integer, Integer> left = new HashMap<>();
        Arrays.stream(second).forEach(block -> left.merge(block, 1, Integer::sum));
        return Arrays.stream(first)
                .filter(block -> left.merge(block, -1, Integer::sum) >= 0)
                .toArray();
    }
}
