package dev.portolan.builder.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import crawlercommons.robots.SimpleRobotRules;
import crawlercommons.robots.SimpleRobotRulesParser;
import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.url.Url;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A site's robots.txt by RFC 9309, as it applies to us and as it applies to Googlebot. */
public final class RobotsTxt {
    /** RFC 9309 section 2.5 asks for 500 KiB, and Google reads no more. */
    public static final int MAX_BYTES = 500 * 1024;

    /** A site must answer its first request within this, so that a build of a dead site ends within half a minute. */
    public static final Duration FIRST_CONTACT = Duration.ofSeconds(25);

    private final byte @Nullable [] content;
    private final Rules ours;
    private final Rules googlebots;

    private RobotsTxt(byte @Nullable [] content, Rules ours, Rules googlebots) {
        this.content = content;
        this.ours = ours;
        this.googlebots = googlebots;
    }

    /** Reads a file's bytes; empty ones allow everything. {@code robotName} is ours, in lower case. */
    public static RobotsTxt parse(Url site, byte[] content, String robotName) {
        return new RobotsTxt(content, Rules.parse(site, content, robotName), Rules.parse(site, content, "googlebot"));
    }

    /**
     * Fetches the robots.txt of the address's origin. A 4xx or too many redirects allow everything (section 2.3.1).
     *
     * @throws Failure if it cannot be reached, as nothing may then be fetched from that site
     */
    public static RobotsTxt fetch(Fetcher fetcher, Url site) throws InterruptedIOException {
        Url url = site.resolve("/robots.txt");
        // More than is parsed is read, as the file may be copied for a Sitemap line to be added.
        FetchOutcome outcome =
                fetcher.follow(url, firstContact(Ask.file(FetchSettings.DEFAULT_MAX_PAGE_BYTES), fetcher));
        if (outcome instanceof FetchOutcome.Answered answer && !answer.isPassingFailure()) {
            boolean page = new String(answer.body(), 0, Math.min(200, answer.body().length), ISO_8859_1)
                    .matches("(?is)\\W*<(!doctype|html|\\?xml).*");
            RobotsTxt robots = parse(
                    site,
                    answer.status() == 200 && !page ? answer.body() : new byte[0],
                    fetcher.settings().robotName());
            boolean seen = answer.status() == 200 || answer.status() == 404 || answer.status() == 410;
            return seen ? robots : new RobotsTxt(null, robots.ours, robots.googlebots);
        }
        throw Failure.unavailable(site.origin() + " cannot be reached: " + url + " " + outcome.describe());
    }

    /** Bounds a request by {@link #FIRST_CONTACT}, or by the user's own longer time limit. */
    public static Ask firstContact(Ask ask, Fetcher fetcher) {
        return ask.within(
                Collections.max(List.of(FIRST_CONTACT, fetcher.settings().timeout())));
    }

    /** Tells whether we may request the address. */
    public boolean allowsUs(Url url) {
        return ours.allows(url);
    }

    /** Tells whether Googlebot may, without which a page has no place in a sitemap. */
    public boolean allowsGooglebot(Url url) {
        return googlebots.allows(url);
    }

    /** Returns the same file without its {@code Disallow: /} rules, which only hide a staging site. */
    public RobotsTxt withoutBlanketDisallow() {
        return new RobotsTxt(content, ours.withoutBlanket(), googlebots.withoutBlanket());
    }

    /** Returns the pause that the site wants between our requests, or zero. */
    public Duration crawlDelay() {
        return Duration.ofMillis(Math.max(0, ours.crawlDelayMillis));
    }

    /** Returns the sitemaps that it names. */
    public List<Url> sitemaps() {
        return ours.sitemaps;
    }

    /** Returns the file's bytes, which are none if the site has no such file; empty if the site would not show it. */
    public Optional<byte[]> content() {
        return Optional.ofNullable(content).map(byte[]::clone);
    }

    private record Rules(SimpleRobotRules matcher, long crawlDelayMillis, List<Url> sitemaps) {
        static Rules parse(Url site, byte[] content, String robotName) {
            if (content.length == 0) {
                return new Rules(new SimpleRobotRules(), 0, List.of());
            }
            SimpleRobotRules parsed = new SimpleRobotRulesParser(Long.MAX_VALUE, 0)
                    .parseContent(
                            site.resolve("/robots.txt").toString(),
                            asGoogleReadsIt(wholeLinesWithinLimit(content)),
                            "text/plain",
                            List.of(robotName));
            SimpleRobotRules matcher = new SimpleRobotRules();
            for (SimpleRobotRules.RobotRule rule : parsed.getRobotRules()) {
                // The library lets any rule for index.html cover its folder too. Google does so for Allow alone, and
                // "Disallow: /index.html" must not cost a site its home page; a final * means the same and avoids it.
                boolean index = rule.getPrefix().endsWith("index.html")
                        || rule.getPrefix().endsWith("index.htm");
                if (index) {
                    matcher.addRule(rule.getPrefix() + "*", rule.isAllow());
                }
                if (!index || rule.isAllow()) {
                    matcher.addRule(rule.getPrefix(), rule.isAllow());
                }
            }
            return new Rules(
                    matcher,
                    parsed.getCrawlDelay(),
                    parsed.getSitemaps().stream()
                            .flatMap(text -> Url.tryParse(text).stream())
                            .toList());
        }

        /** Google skips even a broken byte order mark, and ends a crawler's name at the first sign that no name has. */
        private static byte[] asGoogleReadsIt(byte[] content) {
            return new String(content, ISO_8859_1)
                    .replaceFirst("\\A\u00EF\u00BB?\u00BF?", "")
                    .replaceAll("(?im)^([ \\t]*user-agent[ \\t]*:[ \\t]*[a-z_-]+)[^\\r\\n]*", "$1")
                    .getBytes(ISO_8859_1);
        }

        private static byte[] wholeLinesWithinLimit(byte[] content) {
            int end = Math.min(content.length, MAX_BYTES);
            while (end < content.length && end > 0 && content[end] != '\n' && content[end] != '\r') {
                end--;
            }
            return Arrays.copyOf(content, end);
        }

        boolean allows(Url url) {
            // The host is left out, as java.net.URI does not take every name that browsers do.
            return matcher.getRobotRules().isEmpty() || matcher.isAllowed("http://site" + url.pathAndQuery());
        }

        Rules withoutBlanket() {
            SimpleRobotRules rest = new SimpleRobotRules();
            matcher.getRobotRules().stream()
                    .filter(rule -> rule.isAllow() || !rule.getPrefix().matches("/?\\**"))
                    .forEach(rule -> rest.addRule(rule.getPrefix(), rule.isAllow()));
            return new Rules(rest, crawlDelayMillis, sitemaps);
        }
    }
}
