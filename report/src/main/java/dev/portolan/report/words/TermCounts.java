package dev.portolan.report.words;

import static java.util.Objects.requireNonNull;

import dev.portolan.report.model.Rows;
import dev.portolan.report.site.Order;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counts terms by their hashes, in bounded memory: when it is full, the rarer half is forgotten. */
final class TermCounts {
    private static final int MAX_SLOTS = 1 << 19;
    private static final Comparator<Map.Entry<Double, String>> HIGHEST_FIRST =
            Map.Entry.<Double, String>comparingByKey().reversed().thenComparing(Map.Entry.comparingByValue());

    /** Each slot has three numbers side by side: the hash, the count, and the number of pages above the last page. */
    private long[] slots;

    private @Nullable String[] texts;
    private final int leastCount;
    private int size;
    private int seenOnce;
    private long forgotten;

    /** The occurrences that are yet to be counted: for each its hash, and its start above its end. */
    private long[] noted = new long[512];

    private int notedSize;
    private char[] notedText = {};

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the loads that warm the cache.
    private long warmed;

    /** Scores a term. */
    interface Score {
        double of(long hash, long count);
    }

    /** A term that occurs less often than {@code leastCount} is never shown, so its text is not kept. */
    TermCounts(int leastCount, int expected) {
        this.leastCount = leastCount;
        texts = new String[Integer.highestOneBit(expected + 16) * 4];
        slots = new long[texts.length * 3];
    }

    /** Notes one occurrence in a text, which must not change until {@link #count}. */
    void note(long hash, char[] text, int from, int to) {
        noted = notedSize < noted.length ? noted : Arrays.copyOf(noted, notedSize * 2);
        noted[notedSize++] = hash;
        noted[notedSize++] = ((long) from << 32) | to;
        notedText = text;
    }

    /** Counts what was noted. All texts of one page must come in a row. */
    void count(int page) {
        // A large table is mostly out of the processor's cache, and loads that depend on nothing wait side by side.
        long sum = 0;
        for (int i = 0; i < notedSize; i += 2) {
            sum += slots[home(noted[i]) * 3];
        }
        warmed = sum;
        for (int i = 0; i < notedSize; i += 2) {
            add(noted[i], page, notedText, (int) (noted[i + 1] >>> 32), (int) noted[i + 1]);
        }
        notedSize = 0;
    }

    private void add(long hash, int page, char[] text, int from, int to) {
        int slot = slot(hash);
        int at = slot * 3;
        if (slots[at] == 0) {
            if (size * 5L >= texts.length * 3L) {
                makeRoom();
                add(hash, page, text, from, to);
                return;
            }
            size++;
            slots[at] = hash;
            slots[at + 2] = (1L << 32) | page;
        } else if ((int) slots[at + 2] != page) {
            slots[at + 2] = (((slots[at + 2] >>> 32) + 1) << 32) | page;
        }
        long count = ++slots[at + 1];
        seenOnce += count == 1 ? 1 : count == 2 ? -1 : 0;
        if (count == leastCount) {
            texts[slot] = new String(text, from, to - from);
        }
    }

    private int home(long hash) {
        return (int) (hash >>> 40) & (texts.length - 1);
    }

    private int slot(long hash) {
        int slot = home(hash);
        while (slots[slot * 3] != 0 && slots[slot * 3] != hash) {
            slot = (slot + 1) & (texts.length - 1);
        }
        return slot;
    }

    private void makeRoom() {
        long[] oldSlots = slots;
        @Nullable String[] oldTexts = texts;
        long rare = oldTexts.length < MAX_SLOTS ? 0 : seenOnce * 2 >= size ? 1 : medianCount();
        seenOnce = rare == 0 ? seenOnce : 0;
        forgotten += rare;
        texts = new String[Math.min(MAX_SLOTS, oldTexts.length * 2)];
        slots = new long[texts.length * 3];
        size = 0;
        for (int old = 0; old < oldTexts.length; old++) {
            if (oldSlots[old * 3 + 1] > rare) {
                int slot = slot(oldSlots[old * 3]);
                System.arraycopy(oldSlots, old * 3, slots, slot * 3, 3);
                texts[slot] = oldTexts[old];
                size++;
            }
        }
    }

    private long medianCount() {
        for (long bound = 2; ; bound += Math.max(1, bound / 2)) {
            int within = 0;
            for (int at = 1; at < slots.length; at += 3) {
                within += slots[at] != 0 && slots[at] <= bound ? 1 : 0;
            }
            if (within * 2 >= size) {
                return bound;
            }
        }
    }

    /** Returns the most by which any count can be too low. */
    long mostMissed() {
        return forgotten;
    }

    /** Returns on how many pages a term stands, which is 0 if it was forgotten. */
    int pagesWith(long hash) {
        return (int) (slots[slot(hash) * 3 + 2] >>> 32);
    }

    /** Returns the texts of the few terms that score highest, and above 0. Equal ones come alphabetically. */
    List<String> best(int most, Score score) {
        List<Map.Entry<Double, String>> best = new ArrayList<>();
        for (int slot = 0; slot < texts.length; slot++) {
            String text = texts[slot];
            double value = text == null ? 0 : score.of(slots[slot * 3], slots[slot * 3 + 1]);
            if (text != null
                    && value > 0
                    && (best.size() < most || value >= best.get(most - 1).getKey())) {
                best.add(Map.entry(value, text));
                best.sort(HIGHEST_FIRST);
                best.subList(Math.min(most, best.size()), best.size()).clear();
            }
        }
        return best.stream().map(Map.Entry::getValue).toList();
    }

    private Term term(int slot) {
        return new Term(requireNonNull(texts[slot]), slots[slot * 3 + 1], (int) (slots[slot * 3 + 2] >>> 32));
    }

    /** Returns the terms, the most frequent first, and equally frequent ones alphabetically. */
    Rows<Term> mostFrequentFirst() {
        int[] order = Order.byScore(IntStream.range(0, texts.length).filter(slot -> texts[slot] != null), slot ->
                (double) slots[slot * 3 + 1]);
        // Only as many ties are sorted as are read.
        return new Rows<>(
                order.length,
                first -> IntStream.iterate(0, start -> start < order.length, start -> endOfTie(order, start))
                        .boxed()
                        .flatMap(start -> Arrays.stream(order, start, endOfTie(order, start))
                                .mapToObj(this::term)
                                .sorted(Term.MOST_FREQUENT_FIRST))
                        .skip(first));
    }

    private int endOfTie(int[] order, int start) {
        int end = start;
        while (end < order.length && (float) slots[order[end] * 3 + 1] == (float) slots[order[start] * 3 + 1]) {
            end++;
        }
        return end;
    }
}
