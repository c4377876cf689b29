package dev.portolan.builder.source.web;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.Ask;
import dev.portolan.builder.fetch.FetchOutcome;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.fetch.RobotsTxt;
import dev.portolan.builder.page.Visit;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.crawl.Loader;
import dev.portolan.protocol.address.Parameters;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a crawl really starts, once the start address's redirects have been followed.
 *
 * @param start the first address on the adopted scheme and host
 * @param folder the folder that the user named, on that scheme and host; a redirect never narrows it
 * @param passed the addresses on other origins that led here
 * @param robots the adopted host's rules, as they apply to this crawl
 * @param answers what was fetched on the way, so that it need not be fetched again
 * @param page the address at the end of the redirects
 */
record Landing(Url start, Url folder, List<Url> passed, RobotsTxt robots, Map<Url, FetchOutcome> answers, Url page) {
    /**
     * Follows the start address's redirects, keeping their cookies.
     *
     * @throws Failure if the site is down or will not let us in
     */
    static Landing find(Url given, Fetcher fetcher, BuildSettings settings, Listener listener) throws IOException {
        Map<String, RobotsTxt> robots = new HashMap<>();
        Map<Url, FetchOutcome> answers = new HashMap<>();
        List<Url> chain = new ArrayList<>();
        for (Url next = Parameters.strip(given); next != null && chain.size() <= Fetcher.MAX_REDIRECTS; ) {
            Url url = next;
            chain.add(url);
            RobotsTxt rules = robots.get(url.origin());
            if (rules == null) {
                RobotsTxt fetched = RobotsTxt.fetch(fetcher, url);
                rules = settings.has(Option.STAGING) ? fetched.withoutBlanketDisallow() : fetched;
                robots.put(url.origin(), rules);
                fetcher.keepApart(url, rules.crawlDelay());
            }
            next = rules.allowsUs(url) ? step(url, fetcher, answers) : null;
        }
        Url last = chain.get(chain.size() - 1);
        Url start = chain.stream().filter(last::sameOrigin).findFirst().orElseThrow();
        Url folder = last.resolve(last.origin() + given.folder().path());
        RobotsTxt rules = requireNonNull(robots.get(last.origin()));
        if (!last.sameOrigin(given)) {
            listener.note(given + " redirects to " + last.origin() + ", so that is the site which is crawled.");
        }
        if (!last.isUnder(folder)) {
            throw Failure.refused(
                    given + " redirects to " + last + ", which is outside its folder. Start the crawl there instead.");
        }
        if (!rules.crawlDelay().isZero()) {
            listener.note("robots.txt asks for " + rules.crawlDelay().toMillis() / 1000.0
                    + " s between requests (Crawl-delay), which sets the pace.");
        }
        return new Landing(
                start.isUnder(folder) ? start : last,
                folder,
                chain.stream().filter(url -> !url.sameOrigin(last)).toList(),
                rules,
                answers,
                last);
    }

    /** Fetches one address, and returns where it redirects to. */
    private static @Nullable Url step(Url url, Fetcher fetcher, Map<Url, FetchOutcome> answers) throws IOException {
        FetchOutcome outcome = fetcher.fetch(url, RobotsTxt.firstContact(Ask.PAGE, fetcher));
        answers.put(url, outcome);
        Visit visit = Visit.of(outcome);
        if (visit.kind().isPassing()) {
            String advice = switch (visit.kind()) {
                case CHALLENGE -> " " + Loader.challengeAdvice(fetcher.settings());
                case DENIED ->
                    " Sign in with --basic-auth or --header; they are sent only to the scheme, host and port of the start address.";
                default -> "";
            };
            throw Failure.unavailable("the site cannot be read: " + url + " " + visit.note() + "." + advice);
        }
        if (outcome instanceof FetchOutcome.Answered answer) {
            fetcher.keepCookiesOf(answer);
        }
        return visit.target();
    }
}
