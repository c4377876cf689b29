package dev.portolan.report.advice;

import dev.portolan.builder.failure.Failure;
import dev.portolan.report.model.Advice;
import dev.portolan.report.model.Advice.Severity;
import dev.portolan.report.model.Rows;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The kinds of advice. Their codes are a contract. Between equally important ones, the first here comes first. */
public enum Topic {
    BROKEN_LINKS(
            Severity.ERROR,
            "Broken links",
            "Visitors meet a dead end, and the rank that the link passes is lost.",
            "Correct or remove each link. If the page has moved, redirect its old address."),
    SERVER_ERRORS(
            Severity.ERROR,
            "Pages that fail",
            "Search engines crawl a failing site more slowly, and drop pages that keep failing.",
            "Look these addresses up in the server's error log."),
    REDIRECT_LOOPS(
            Severity.ERROR,
            "Redirects that never end",
            "Neither a browser nor a search engine ever reaches a page.",
            "Remove one of the rules that send visitors back and forth."),
    CANONICAL_FAULTS(
            Severity.ERROR,
            "Faulty canonical links",
            "A search engine ignores a faulty canonical, or follows it and indexes neither page.",
            "Give each page one canonical link: the full address of a page that answers 200, may be indexed and is its own canonical."),
    MIXED_CONTENT(
            Severity.ERROR,
            "Files loaded over http",
            "Browsers block scripts and stylesheets that a secure page loads over http, and may not show its images.",
            "Load these files over https."),
    MISSING_TITLE(
            Severity.ERROR,
            "Pages without a title",
            "The title is the headline of a search result, and the plainest sign of what a page is about.",
            "Put a title element in the head that says what is on this page."),
    INVALID_LINKS(
            Severity.WARNING, "Links that are no address", "Nobody can follow them.", "Correct or remove each link."),
    SOFT_404(
            Severity.WARNING,
            "Error pages that answer 200",
            "Search engines spend visits on them, and link checkers cannot see that the links are broken.",
            "Answer 404 or 410 where there is no page, and mend the links that lead there."),
    TRAPS(
            Severity.WARNING,
            "Endless sets of addresses",
            "A crawler can spend its whole visit in a calendar or a filter, and never reach the real pages.",
            "Close the pattern in robots.txt, or stop linking to pages that have nothing new."),
    HREFLANG_FAULTS(
            Severity.WARNING,
            "Faulty hreflang links",
            "Search engines ignore a faulty pair, and may show visitors the wrong language.",
            "Have each version list itself and all the others, with valid codes and addresses that are in the sitemap."),
    DUPLICATE_CONTENT(
            Severity.WARNING,
            "Pages with the same content",
            "Search engines show only one of them, and links to the others count for little.",
            "Redirect the copies to one page, or name it as their canonical."),
    DUPLICATE_TITLE(
            Severity.WARNING,
            "Pages with the same title",
            "Neither a search engine nor its user can tell the pages apart.",
            "Start each title with what only this page has."),
    ORPHAN_PAGES(
            Severity.WARNING,
            "Pages that nothing links to",
            "Visitors cannot find them, and they get next to no rank.",
            "Link to each from a related page, or take it out of the sitemap."),
    LOW_CLICK_RATE(
            Severity.WARNING,
            "Often shown, seldom clicked",
            "Many searchers see these pages among the results, and choose another.",
            "Rewrite the title and the description to answer the queries that show the page."),
    SLOW_PAGES(
            Severity.WARNING,
            "Slow pages",
            "Search engines fetch less from a slow server, and visitors leave.",
            "Cache these pages, or find what the server waits for before it answers."),
    HUGE_PAGES(
            Severity.WARNING,
            "Huge pages",
            "Googlebot reads only the first 2 MB of a page. Text and links past that do not count.",
            "Split the page, or move inline scripts, styles and data into files of their own."),
    MISSING_DESCRIPTION(
            Severity.WARNING,
            "Pages without a description",
            "Search results then show whatever scrap of the page fits the query.",
            "Add a meta description of a sentence or two that sums the page up."),
    NO_SITEMAP_IN_ROBOTS(
            Severity.WARNING,
            "robots.txt names no sitemap",
            "Search engines that were not told of the sitemap in another way will not find it.",
            "Build with --robots, or add the line yourself."),
    REDIRECT_CHAINS(
            Severity.HINT,
            "Chains of redirects",
            "Each step costs a request, and search engines give up after ten.",
            "Redirect the first address straight to the last."),
    LINKS_TO_REDIRECTS(
            Severity.HINT,
            "Links to redirects",
            "Each costs visitors and crawlers one more request.",
            "Link to the final address."),
    DUPLICATE_DESCRIPTION(
            Severity.HINT,
            "Pages with the same description",
            "Search engines seldom show a description that fits many pages.",
            "Write one for each page, starting with the most important."),
    LONG_TITLE(
            Severity.HINT,
            "Overlong titles",
            "Search results cut a title off or rewrite it.",
            "Keep titles within " + PageChecks.MAX_TITLE + " characters, with the words that matter first."),
    LONG_DESCRIPTION(
            Severity.HINT,
            "Overlong descriptions",
            "Search results cut a description off.",
            "Keep descriptions within " + PageChecks.MAX_DESCRIPTION + " characters."),
    MISSING_H1(
            Severity.HINT,
            "Pages without a main heading",
            "Search engines and screen readers take the h1 as the page's subject.",
            "Mark the page's headline as its h1."),
    THIN_CONTENT(
            Severity.HINT,
            "Pages with little text",
            "A page with under " + PageChecks.LEAST_WORDS
                    + " words of its own matches few queries, and is often not indexed.",
            "Say more, merge it into a fuller page, or mark it noindex."),
    DEEP_PAGES(
            Severity.HINT,
            "Pages many clicks from home",
            "Pages more than " + Adviser.MAX_DEPTH + " clicks deep are crawled less often and get little rank.",
            "Link to them from a section's page, or add page numbers to long lists."),
    MISSING_ALT(
            Severity.HINT,
            "Images without alt text",
            "Image search and screen readers cannot tell what they show.",
            "Describe each image in its alt attribute. Give one that only decorates alt=\"\".");

    public static final List<Topic> ALL = List.of(values());

    private final Severity severity;
    private final String title;
    private final String why;
    private final String how;

    Topic(Severity severity, String title, String why, String how) {
        this.severity = severity;
        this.title = title;
        this.why = why;
        this.how = how;
    }

    /** Returns the stable name that scripts can match. */
    public String code() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /**
     * Finds a topic by its code.
     *
     * @throws Failure if there is none
     */
    public static Topic ofCode(String code) {
        return ALL.stream()
                .filter(topic -> topic.code().equalsIgnoreCase(code.strip()))
                .findFirst()
                .orElseThrow(() -> Failure.badInput("'" + code + "' is no advice code. Use one of: "
                        + ALL.stream().map(Topic::code).sorted().collect(Collectors.joining(", "))));
    }

    /** Tells whether only a build that read pages can show it. */
    public boolean needsPages() {
        return this != LOW_CLICK_RATE && this != NO_SITEMAP_IN_ROBOTS;
    }

    Advice advise(double importance, Rows<Advice.Case> pages) {
        return new Advice(code(), severity, title, why, how, importance, pages);
    }
}
