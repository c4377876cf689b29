package dev.portolan.protocol.check;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that a mistyped one was meant to be. */
final class Spelling {
    private static final int MAX_EDITS = 2;
    private static final int MAX_LENGTH = 40;
    /** A shorter name starts too many other words. */
    private static final int MIN_STEM = 3;

    private Spelling() {}

    /** Compares without prefix and letter case, and also takes a longer form: {@code lastmodified}. */
    static Optional<String> meant(String written, List<String> names) {
        String word = bare(written);
        if (word.length() > MAX_LENGTH) {
            return Optional.empty();
        }
        return names.stream()
                .filter(name -> edits(word, bare(name))
                                <= Math.min(MAX_EDITS, bare(name).length() / 3)
                        || (bare(name).length() >= MIN_STEM && word.startsWith(bare(name))))
                .min(Comparator.comparingInt(name -> edits(word, bare(name))));
    }

    private static String bare(String name) {
        return name.substring(Math.max(name.lastIndexOf(':'), name.lastIndexOf('}')) + 1)
                .toLowerCase(Locale.ROOT);
    }

    /** The Levenshtein distance. */
    private static int edits(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
