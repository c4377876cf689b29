package dev.portolan.report.model;

import dev.portolan.protocol.url.Url;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One kind of fault that the site has.
 *
 * @param code its stable name
 * @param severity how bad it is
 * @param title what is wrong
 * @param why why it matters
 * @param how how to mend it
 * @param importance the share of the site's PageRank that its pages hold
 * @param pages the pages, the most important first
 */
public record Advice(
        String code, Severity severity, String title, String why, String how, double importance, Rows<Case> pages) {
    /** From the worst down. */
    public enum Severity {
        ERROR,
        WARNING,
        HINT;

        public String code() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One page, with what is wrong on it, and its PageRank if it has one. */
    public record Case(Url url, String detail, @Nullable Double rank) {}

    /** Returns the same advice on other pages. */
    public Advice on(Rows<Case> others) {
        return new Advice(code, severity, title, why, how, importance, others);
    }

    public Table table() {
        return Table.of("advice-" + code, title, pages)
                .url("Page", Case::url)
                .text("detail", "What was found", Case::detail)
                .column("rank", "PageRank", Format.PERCENT, Case::rank)
                .build();
    }
}
