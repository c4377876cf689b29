package dev.portolan.report.words;

import dev.portolan.report.model.Rows;

/** The words of some texts, and their phrases of two or three words that start and end with a keyword. */
public final class Vocabulary {
    private final TermCounts words = new TermCounts(1, 0);
    private final TermCounts phrases = new TermCounts(2, 0);
    private final Splitter splitter = new Splitter();
    private final Splitter.Sink counter = this::count;

    /** Where the last word and the one before it start, if they are keywords that a phrase can start with; else -1. */
    private int lastStart = -1;

    private int earlierStart = -1;
    private long lastHash;
    private long earlierHash;

    void add(int page, String text, Language language) {
        splitter.split(text, language, counter);
        words.count(page);
        phrases.count(page);
    }

    private void count(char[] text, int from, int to, long hash, Splitter.Kind kind, boolean joined) {
        if (!joined || kind == Splitter.Kind.NOISE) {
            lastStart = -1;
            earlierStart = -1;
        }
        if (kind == Splitter.Kind.KEYWORD) {
            words.note(hash, text, from, to);
            if (lastStart >= 0) {
                phrases.note(join(lastHash, hash), text, lastStart, to);
            }
            if (earlierStart >= 0) {
                phrases.note(join(join(earlierHash, lastHash), hash), text, earlierStart, to);
            }
        }
        earlierStart = lastStart;
        earlierHash = lastHash;
        lastStart = kind == Splitter.Kind.KEYWORD ? from : -1;
        lastHash = hash;
    }

    private static long join(long first, long second) {
        return ((Long.rotateLeft(first, 23) + second) * 0xBF58476D1CE4E5B9L) | 1;
    }

    int pagesWith(long word) {
        return words.pagesWith(word);
    }

    public Rows<Term> words() {
        return words.mostFrequentFirst();
    }

    /** Returns the phrases that occur more than once. */
    public Rows<Term> phrases() {
        return phrases.mostFrequentFirst();
    }

    /** Returns the most by which a word's count can be too low, as rare ones are forgotten on a large site. */
    public long wordsMissed() {
        return words.mostMissed();
    }

    public long phrasesMissed() {
        return phrases.mostMissed();
    }
}
