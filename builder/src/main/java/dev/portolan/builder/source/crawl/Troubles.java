package dev.portolan.builder.source.crawl;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.page.PageFacts;
import dev.portolan.builder.page.Trait;
import dev.portolan.builder.page.Visit;
import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.state.History;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps account of what went wrong in a crawl: who gets a grace period, whether it was an outage, and what to say. */
final class Troubles {
    /** A crawl in which more pages than this, and more than this share, fail with no grace to cover them is no crawl. */
    private static final int MAX_FAILED = 10;

    private static final double MAX_FAILED_SHARE = 0.3;

    private final SourceContext context;
    private final Map<Visit.Kind, Tally> failures = new EnumMap<>(Visit.Kind.class);
    private final Tally uncovered = new Tally();
    private final Tally inGrace = new Tally();
    private final Tally badCanonicals = new Tally();
    private @Nullable Skip cut;
    private @Nullable Url linkless;
    private boolean isShell;
    private boolean hidesPages;

    private static final class Tally {
        private int count;
        private String example = "";

        void add(String next) {
            example = count++ == 0 ? next : example;
        }

        @Override
        public String toString() {
            return count == 1 ? "1 page (" + example + ")" : count + " pages (the first: " + example + ")";
        }
    }

    Troubles(SourceContext context) {
        this.context = context;
    }

    /** Notes a passing failure, and starts or ends the node's grace period. */
    void noteFailure(Node node, Visit failure, boolean hasStoredCopy) throws IOException {
        long now = context.settings().clock().instant().getEpochSecond();
        Optional<Verdict> before = context.previous().find(node.url);
        long since = before.map(verdict -> verdict.history().failingSince())
                .filter(time -> time != 0)
                .orElse(now);
        boolean recent = now - since < Crawler.GRACE.toSeconds();
        node.inGrace = recent
                && (hasStoredCopy
                        || before.filter(Verdict.Listed.class::isInstance).isPresent());
        node.history = new History(null, 0, List.of(), since, 0, node.history.seed());
        // Without a stored copy, the links of this page are unknown, so the lack of a link elsewhere proves nothing.
        hidesPages |= recent && !hasStoredCopy && (node.inGrace || failure.kind() != Visit.Kind.DENIED);
        String example = node.url + " " + failure.note();
        failures.computeIfAbsent(failure.kind(), first -> new Tally()).add(example);
        if (node.inGrace) {
            inGrace.add(example);
        } else if (failure.kind() != Visit.Kind.DENIED && since == now) {
            uncovered.add(example);
        }
    }

    void notePage(Node node, PageFacts facts) {
        if (!facts.badCanonical().isEmpty()) {
            badCanonicals.add(node.url + " names '" + facts.badCanonical() + "'");
        }
        boolean isStart = node.depth == 0 && (node.id == 0 || node.hops > 0 || node.url.equals(context.baseUrl()));
        if (isStart
                && node.skip == null
                && node.errand == Node.Errand.FOLLOW
                && facts.is(Trait.SCRIPTS_AND_NO_LINKS)
                && linkless == null) {
            linkless = node.url;
            isShell = facts.is(Trait.SCRIPT_SHELL);
        }
    }

    void noteCut(Skip limit) {
        cut = limit;
    }

    boolean wasCut() {
        return cut != null;
    }

    /** Tells whether some page's links could not be seen. */
    boolean hidesPages() {
        return hidesPages;
    }

    void stopIfOutage(int pagesRead) {
        if (uncovered.count > MAX_FAILED && uncovered.count > MAX_FAILED_SHARE * (pagesRead + uncovered.count)) {
            throw Failure.unavailable("too much of the site failed to make a sitemap of it: " + uncovered
                    + ". Run the build again when the site is well, or leave those pages out with --exclude."
                    + challengeAdvice());
        }
    }

    private String challengeAdvice() {
        return failures.containsKey(Visit.Kind.CHALLENGE)
                ? " " + Loader.challengeAdvice(context.settings().fetch())
                : "";
    }

    void report(Nodes nodes) {
        Listener listener = context.listener();
        if (inGrace.count > 0) {
            listener.warn("kept as before, for up to " + Crawler.GRACE.toDays() + " days: " + inGrace
                    + " could not be read.");
        }
        if (uncovered.count > 0) {
            listener.warn("left out, with all that only they link to: " + uncovered + " could not be read.");
        }
        if (failures.containsKey(Visit.Kind.CHALLENGE)) {
            listener.warn("bot protection turned us away from " + failures.get(Visit.Kind.CHALLENGE) + "."
                    + challengeAdvice());
        }
        if (badCanonicals.count > 0) {
            listener.warn("ignored a canonical that is no web address on " + badCanonicals + ".");
        }
        if (cut != null) {
            listener.warn("the crawl was cut short by "
                    + (cut.detail().contains("--max-pages") ? "--max-pages" : "--max-depth")
                    + ", so the sitemap is incomplete.");
        }
        for (Node node : nodes) {
            if (node.skip != null && node.skip.reason() == SkipReason.TOO_LARGE) {
                listener.warn(
                        node.url + " " + node.skip.detail() + ", so it is not listed and its links are not followed.");
            }
        }
        String remedy =
                " Portolan does not run JavaScript; build from the site's pre-rendered folder or from a list of its addresses.";
        if (isShell) {
            context.sightings()
                    .markHollow(
                            linkless + " has no text and no links until its scripts run, so the site needs JavaScript."
                                    + remedy);
        } else if (linkless != null && nodes.size() == 1) {
            listener.warn(
                    linkless + " links to no other page. If its scripts add the links, pages are missing." + remedy);
        }
    }
}
