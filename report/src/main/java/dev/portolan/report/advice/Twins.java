package dev.portolan.report.advice;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.portolan.report.site.Page;
import dev.portolan.report.site.Site;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Finds the pages that share one text, by its hash. */
final class Twins {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private final long[] hashes;

    Twins(int addresses) {
        hashes = new long[addresses];
    }

    /** Notes a page's text. An empty one is missing, not shared; and one text in two languages makes no twins. */
    void add(Page page, String text) {
        if (!text.isBlank()) {
            hashes[page.id()] = (HASHER.hashBytesToLong(text.getBytes(UTF_8))
                            + page.facts().language().hashCode() * 2L)
                    | 1;
        }
    }

    /** The pages that have a twin, and for each a sentence on it. */
    record Found(BitSet pages, IntFunction<String> describe) {}

    Found find(Site site) {
        long[] shared = repeated(
                Arrays.stream(hashes).filter(hash -> hash != 0).sorted().toArray());
        int[] sizes = new int[shared.length];
        int[] firstTwo = new int[shared.length * 2];
        BitSet pages = new BitSet();
        for (int id = 0; id < hashes.length; id++) {
            int group = Arrays.binarySearch(shared, hashes[id]);
            if (group >= 0) {
                pages.set(id);
                if (sizes[group]++ < 2) {
                    firstTwo[group * 2 + sizes[group] - 1] = id;
                }
            }
        }
        return new Found(pages, id -> {
            int group = Arrays.binarySearch(shared, hashes[id]);
            int other = firstTwo[group * 2] == id ? firstTwo[group * 2 + 1] : firstTwo[group * 2];
            return "same as " + site.url(other).pathAndQuery()
                    + (sizes[group] > 2 ? String.format(Locale.ROOT, " and %,d more", sizes[group] - 2) : "");
        });
    }

    private static long[] repeated(long[] sorted) {
        return IntStream.range(1, sorted.length)
                .filter(i -> sorted[i] == sorted[i - 1] && (i == 1 || sorted[i] != sorted[i - 2]))
                .mapToLong(i -> sorted[i])
                .toArray();
    }
}
