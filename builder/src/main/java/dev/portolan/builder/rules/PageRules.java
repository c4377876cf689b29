package dev.portolan.builder.rules;

import dev.portolan.builder.page.PageFacts;
import dev.portolan.builder.page.Signals;
import dev.portolan.builder.page.Trait;
import dev.portolan.builder.page.Visit;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.url.Url;
import java.time.Clock;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The rules that need the page: it must answer 200 with HTML, allow indexing, and be its own canonical. */
public final class PageRules {
    private PageRules() {}

    /**
     * Says why the visit keeps an address out of the sitemap, or is empty if it does not.
     *
     * @param toPublic maps the addresses that the page names to those of the sitemap
     * @param documents whether PDF files and the like count as pages
     */
    public static Optional<Skip> judge(
            Url url, Visit visit, UnaryOperator<Url> toPublic, boolean documents, Clock clock) {
        return switch (visit.kind()) {
            case PAGE -> judgeContent(url, visit, toPublic, clock);
            case DOCUMENT ->
                documents
                        ? judgeContent(url, visit, toPublic, clock)
                        : skip(SkipReason.NOT_HTML, visit.note() + ", which only --documents lists");
            case OTHER_FILE -> skip(SkipReason.NOT_HTML, visit.note());
            case REDIRECT ->
                Optional.of(
                        visit.target() == null
                                ? new Skip(SkipReason.REDIRECT, visit.note() + " without a usable Location")
                                : new Skip(
                                        SkipReason.REDIRECT,
                                        visit.note() + " and leads to",
                                        toPublic.apply(visit.target())));
            case GONE -> skip(SkipReason.NOT_FOUND, visit.note());
            case TOO_LARGE -> skip(SkipReason.TOO_LARGE, visit.note());
            case DENIED -> skip(SkipReason.DENIED, visit.note());
            case CHALLENGE -> skip(SkipReason.CHALLENGE, visit.note());
            case FAILED -> skip(SkipReason.UNREACHABLE, visit.note());
        };
    }

    private static Optional<Skip> judgeContent(Url url, Visit visit, UnaryOperator<Url> toPublic, Clock clock) {
        PageFacts facts = visit.facts();
        if (facts != null && facts.is(Trait.OUR_CONTENTS)) {
            return skip(SkipReason.EXCLUDED, "is the table of contents that --html writes");
        }
        if (facts != null
                && facts.refresh() != null
                && !toPublic.apply(facts.refresh()).equals(url)) {
            return Optional.of(
                    new Skip(SkipReason.REDIRECT, "sends its visitors on to", toPublic.apply(facts.refresh())));
        }
        Signals signals = visit.signals();
        if (signals.directives().noindex()) {
            return skip(
                    SkipReason.NOINDEX,
                    visit.headers().directives().noindex()
                            ? "says noindex in its X-Robots-Tag header"
                            : "says noindex in its robots meta tag");
        }
        W3cDate until = signals.directives().unavailableAfter();
        if (until != null && !until.isFuture(clock)) {
            return skip(SkipReason.NOINDEX, "says unavailable_after " + until);
        }
        for (Url canonical : signals.canonicals()) {
            if (!toPublic.apply(canonical).equals(url)) {
                return Optional.of(
                        new Skip(SkipReason.NOT_CANONICAL, "names as its canonical", toPublic.apply(canonical)));
            }
        }
        return facts != null && facts.is(Trait.SAYS_NOT_FOUND)
                ? skip(SkipReason.SOFT_404, "answers 200 but says that nothing was found")
                : Optional.empty();
    }

    private static Optional<Skip> skip(SkipReason reason, String detail) {
        return Optional.of(new Skip(reason, detail));
    }
}
