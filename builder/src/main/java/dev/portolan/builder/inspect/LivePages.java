package dev.portolan.builder.inspect;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.Ask;
import dev.portolan.builder.fetch.FetchOutcome;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.fetch.RobotsTxt;
import dev.portolan.builder.page.Visit;
import dev.portolan.builder.rules.PageRules;
import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.rules.UrlRules;
import dev.portolan.builder.settings.Listener;
import dev.portolan.protocol.check.PageCheck;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Place;
import dev.portolan.protocol.sort.Background;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.InterruptedIOException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;

/** Fetches listed pages and judges them by the rules of a build. */
final class LivePages implements PageCheck, Closeable {
    private final Web web;
    private final Listener listener;
    private final AtomicLong done = new AtomicLong();
    private final ExecutorService workers;
    /** Parsing on more threads than cores only slows it, and multiplies the memory that it takes. */
    private final Semaphore parsers = new Semaphore(Runtime.getRuntime().availableProcessors());

    LivePages(Web web, Listener listener) {
        this.listener = listener;
        this.web = web;
        workers = Background.pool("live", web.settings().mostInFlight());
    }

    @Override
    public Future<List<Finding>> start(Url page, Place place) {
        return workers.submit(() -> {
            List<Finding> found = look(page, place).stream().toList();
            listener.progress("Fetching pages", done.incrementAndGet(), 0);
            return found;
        });
    }

    private Optional<Finding> look(Url page, Place place) throws InterruptedIOException {
        Fetcher fetcher = web.fetcherOfPage(page);
        RobotsTxt robots;
        try {
            robots = web.robots(page, fetcher);
        } catch (Failure e) {
            return Optional.of(new Finding(Code.PAGE_ERROR, place, page + " was not fetched, as " + e.getMessage()));
        }
        Optional<Skip> unasked = UrlRules.closedToGooglebot(page, robots);
        if (unasked.isPresent()) {
            return unasked.map(skip -> finding(Code.PAGE_BLOCKED, page, skip, place));
        }
        unasked = UrlRules.closedToUs(page, robots).or(() -> UrlRules.againstRequesting(page));
        if (unasked.isPresent()) {
            return unasked.map(skip -> finding(Code.PAGE_UNCHECKED, page, skip, place));
        }
        fetcher.keepApart(page, robots.crawlDelay());
        return judge(page, fetcher.fetch(page, Ask.PAGE))
                .filter(skip -> skip.reason() != SkipReason.NOT_HTML)
                .map(skip -> finding(codeOf(skip.reason()), page, skip, place));
    }

    private Optional<Skip> judge(Url page, FetchOutcome outcome) {
        parsers.acquireUninterruptibly();
        try {
            return PageRules.judge(page, Visit.of(outcome), UnaryOperator.identity(), true, Clock.systemUTC());
        } finally {
            parsers.release();
        }
    }

    private static Code codeOf(SkipReason reason) {
        return switch (reason) {
            case REDIRECT -> Code.PAGE_REDIRECT;
            case NOINDEX -> Code.PAGE_NOINDEX;
            case NOT_CANONICAL -> Code.PAGE_NOT_CANONICAL;
            case CHALLENGE, TOO_LARGE -> Code.PAGE_UNCHECKED;
            default -> Code.PAGE_ERROR;
        };
    }

    private static Finding finding(Code code, Url page, Skip skip, Place place) {
        String remedy = switch (code) {
            case PAGE_REDIRECT, PAGE_NOT_CANONICAL -> "list the page's final URL instead";
            case PAGE_NOINDEX, PAGE_BLOCKED -> "take it out of the sitemap, or let it be indexed";
            case PAGE_UNCHECKED -> "look at this page yourself";
            default -> "mend the page, or take it out of the sitemap";
        };
        return new Finding(code, place, page + " " + skip.describe() + "; " + remedy);
    }

    @Override
    public void close() {
        workers.shutdownNow();
    }
}
