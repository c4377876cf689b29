package dev.portolan.report.words;

import com.ibm.icu.text.BreakIterator;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Splits text into words in lower case. It makes no strings, as a large site has a billion words. One thread may use it. */
final class Splitter {
    private static final int MAX_WORD = 40;

    /** Endings that Korean attaches to a noun, and in which few nouns themselves end. */
    private static final List<String> KOREAN_PARTICLES = List.of("에서", "으로", "을", "를", "은", "는", "에");

    /** What a word is worth. */
    enum Kind {
        KEYWORD,
        /** It may stand within a phrase, but is no keyword. */
        STOP_WORD,
        /** A number, or the like. */
        NOISE
    }

    /** Takes each word. {@code joined} is false if punctuation or a line's end lies between it and the one before. */
    interface Sink {
        void accept(char[] text, int from, int to, long hash, Kind kind, boolean joined);
    }

    private char[] text = new char[256];
    private int lastEnd;
    private @Nullable BreakIterator dictionary;

    /** Never 0. */
    static long hash(char[] text, int from, int to) {
        long hash = 0;
        for (int i = from; i < to; i++) {
            hash = (hash + text[i]) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 32;
        }
        return hash | 1;
    }

    /** Returns the language that the page names, or else the likeliest. */
    Language languageOf(String tag, String content) {
        if (!tag.isEmpty()) {
            return Language.of(tag);
        }
        List<Language> candidates = Language.GUESSED.stream().map(Language::of).toList();
        int[] hits = new int[candidates.size()];
        split(
                content.substring(0, Math.min(1000, content.length())),
                Language.of(""),
                (chars, from, to, hash, kind, joined) -> {
                    for (int i = 0; i < hits.length && kind != Kind.NOISE; i++) {
                        hits[i] += candidates.get(i).isStopWord(hash) ? 1 : 0;
                    }
                });
        int best = 0;
        for (int i = 1; i < hits.length; i++) {
            best = hits[i] > hits[best] + 1 ? i : best;
        }
        return candidates.get(best);
    }

    void split(String content, Language language, Sink sink) {
        int length = load(content);
        lastEnd = -2;
        for (int at = 0; at < length; ) {
            char c = text[at];
            int end = at + 1;
            if (isUnspaced(c)) {
                while (isUnspaced(text[end])) {
                    end++;
                }
                segment(at, end, language, sink);
            } else if (isInWord(c)) {
                while (isInWord(text[end])
                        || (text[end] == '\'' && isInWord(text[end + 1]) && !isElided(at, end, language))) {
                    end++;
                }
                int stem = stemEnd(at, end);
                emit(at, stem, stem - at < 2 ? Kind.STOP_WORD : Kind.KEYWORD, language, sink);
                lastEnd = end;
            }
            at = end;
        }
    }

    /** Copies the text in lower case and composed form, with two spaces after it, and returns its length. */
    private int load(String content) {
        int length = content.length();
        text = text.length < length + 2 ? new char[length * 2 + 2] : text;
        content.getChars(0, length, text, 0);
        int to = 0;
        for (int i = 0; i < length; i++) {
            char c = text[i];
            if (c < 128) {
                text[to++] = c >= 'A' && c <= 'Z' ? (char) (c + 32) : c;
            } else if (c >= '\u0300' && c <= '\u036F' && !Normalizer.isNormalized(content, Normalizer.Form.NFC)) {
                return load(Normalizer.normalize(content, Normalizer.Form.NFC));
            } else if (c != '\u00AD') {
                text[to++] = c == '’' ? '\'' : Character.toLowerCase(c);
            }
        }
        text[to] = ' ';
        text[to + 1] = ' ';
        return to;
    }

    private static boolean isInWord(char c) {
        if (c < 128) {
            return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_';
        }
        int type = Character.getType(c);
        return (Character.isLetterOrDigit(c)
                        || type == Character.NON_SPACING_MARK
                        || type == Character.COMBINING_SPACING_MARK)
                && !isUnspaced(c);
    }

    /** Tells whether the character is of Thai, Lao, Burmese, Khmer, Japanese or Chinese, which put no spaces between words. */
    private static boolean isUnspaced(char c) {
        return c >= '\u0E00'
                && (c <= '\u0EFF'
                        || (c >= '\u1000' && c <= '\u109F')
                        || (c >= '\u1780' && c <= '\u17FF')
                        || c == '々'
                        || (c >= '\u3041' && c <= '\u30FF' && c != '・')
                        || (c >= '\u3400' && c <= '\u9FFF')
                        || (c >= '\uF900' && c <= '\uFAFF'));
    }

    private boolean isElided(int from, int to, Language language) {
        return language.elides() && (to - from == 1 || language.isStopWord(hash(text, from, to)));
    }

    /** Returns where the word ends without an English possessive or a Korean particle. */
    private int stemEnd(int from, int to) {
        if (text[to - 1] >= '가' && text[to - 1] <= '\uD7A3') {
            String word = new String(text, from, to - from);
            return to
                    - KOREAN_PARTICLES.stream()
                            .filter(particle -> word.endsWith(particle) && word.length() >= particle.length() + 2)
                            .mapToInt(String::length)
                            .findFirst()
                            .orElse(0);
        }
        return to - from > 2 && text[to - 1] == 's' && text[to - 2] == '\'' ? to - 2 : to;
    }

    private void segment(int from, int to, Language language, Sink sink) {
        dictionary = dictionary != null ? dictionary : BreakIterator.getWordInstance(Locale.ROOT);
        dictionary.setText(new String(text, from, to - from));
        for (int start = 0, end = dictionary.next(); end != BreakIterator.DONE; start = end, end = dictionary.next()) {
            // Japanese writes its particles and endings in hiragana, and next to nothing else.
            boolean hiragana = true;
            for (int i = from + start; i < from + end; i++) {
                hiragana &= text[i] >= '\u3041' && text[i] <= '\u309F';
            }
            emit(from + start, from + end, hiragana ? Kind.STOP_WORD : Kind.KEYWORD, language, sink);
            lastEnd = from + end;
        }
    }

    private void emit(int from, int to, Kind atBest, Language language, Sink sink) {
        int firstLetter = from;
        while (firstLetter < to
                && (text[firstLetter] < 128 ? text[firstLetter] < 'a' : !Character.isLetter(text[firstLetter]))) {
            firstLetter++;
        }
        long hash = hash(text, from, to);
        Kind kind = firstLetter == to || to - from > MAX_WORD
                ? Kind.NOISE
                : language.isStopWord(hash) ? Kind.STOP_WORD : atBest;
        sink.accept(
                text,
                from,
                to,
                hash,
                kind,
                from == lastEnd || (from == lastEnd + 1 && (text[lastEnd] == ' ' || text[lastEnd] == '-')));
    }
}
