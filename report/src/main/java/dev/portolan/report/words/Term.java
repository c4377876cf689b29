package dev.portolan.report.words;

import java.util.Comparator;

/** A word or phrase, how often it occurs, and on how many pages. */
public record Term(String text, long count, int pages) {
    static final Comparator<Term> MOST_FREQUENT_FIRST =
            Comparator.comparingLong(Term::count).reversed().thenComparing(Term::text);
}
