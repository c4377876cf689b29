package dev.portolan.report.words;

import static java.util.Objects.requireNonNull;

import dev.portolan.report.model.Rows;
import dev.portolan.report.site.Order;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts terms by their hashes, in bounded memory: when it is full, the rarer half is forgotten. */
final class TermCounts {
    private static final int MAX_SLOTS = 1 << 19;

    /** Each slot has three numbers side by side: the hash, the count, and the number of pages above the last page. */
    private long[] slots = new long[3 * 256];

    private @Nullable String[] texts = new String[256];
    private final int leastCount;
    private int size;
    private long forgotten;

    /** A term that occurs less often than {@code leastCount} is never shown, so its text is not kept. */
    TermCounts(int leastCount) {
        this.leastCount = leastCount;
    }

    /** Counts one occurrence. All those of one page must come in a row. */
    void add(long hash, int page, char[] text, int from, int to) {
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
        if (++slots[at + 1] == leastCount) {
            texts[slot] = new String(text, from, to - from);
        }
    }

    private int slot(long hash) {
        int slot = (int) (hash >>> 40) & (texts.length - 1);
        while (slots[slot * 3] != 0 && slots[slot * 3] != hash) {
            slot = (slot + 1) & (texts.length - 1);
        }
        return slot;
    }

    private void makeRoom() {
        long[] oldSlots = slots;
        @Nullable String[] oldTexts = texts;
        long rare = oldTexts.length < MAX_SLOTS ? 0 : medianCount();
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
        for (long bound = 1; ; bound += Math.max(1, bound / 2)) {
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

    /** Returns the terms in no order. */
    Stream<Term> terms() {
        return IntStream.range(0, texts.length)
                .filter(slot -> texts[slot] != null)
                .mapToObj(this::term);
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
