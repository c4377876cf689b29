package dev.portolan.report.advice;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.page.PageDetails;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.report.model.Advice;
import dev.portolan.report.model.Rows;
import dev.portolan.report.site.LinkMap;
import dev.portolan.report.site.Page;
import dev.portolan.report.site.Redirects;
import dev.portolan.report.site.Site;
import dev.portolan.report.site.Spool;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Gathers each page's faults during the survey, and turns them and the faults of the whole site into advice. */
public final class Adviser {
    static final int MAX_DEPTH = 4;
    private static final int EXAMPLES = 3;
    private static final int MAX_QUOTE = 200;

    /** Two pages that say next to nothing are thin, and not copies. */
    private static final int LEAST_WORDS_OF_COPY = 5;

    private final Site site;
    private final LinkMap links;
    private final Spool spool;
    private final long[] places;
    private final Map<Topic, BitSet> pagesWith = new EnumMap<>(Topic.class);
    private final Twins titles;
    private final Twins descriptions;
    private final Twins contents;
    private final Translations translations;
    private final ByteWriter record = new ByteWriter();
    private final Map<Topic, Advice> advice = new EnumMap<>(Topic.class);

    public Adviser(Site site, LinkMap links, Spool spool) {
        this.site = site;
        this.links = links;
        this.spool = spool;
        this.places = new long[site.size()];
        this.titles = new Twins(site.size());
        this.descriptions = new Twins(site.size());
        this.contents = new Twins(site.size());
        this.translations = new Translations(site, spool);
    }

    public void add(Page page, List<String> brokenLinks) {
        Map<Topic, String> faults = PageChecks.of(site, page, brokenLinks);
        if (!faults.isEmpty()) {
            record.clear();
            faults.forEach((topic, detail) -> {
                record.putEnum(topic).putString(detail);
                pagesWith.computeIfAbsent(topic, first -> new BitSet()).set(page.id());
            });
            places[page.id()] = spool.add(record);
        }
        if (site.isListed(page.id())) {
            PageDetails details = page.details();
            titles.add(page, page.facts().title());
            descriptions.add(page, details.description());
            contents.add(page, details.words() < LEAST_WORDS_OF_COPY ? "" : details.words() + details.text());
            translations.add(page);
        }
    }

    /** Advises on a topic if any of these pages has it. It is as important as their PageRank together. */
    public void advise(Topic topic, IntStream ids, IntFunction<String> detail) {
        Rows<Integer> pages = links.byImportance(ids);
        if (pages.size() > 0) {
            advice.put(
                    topic,
                    topic.advise(
                            Math.min(1, pages.all().mapToDouble(links::weight).sum()),
                            pages.map(id -> new Advice.Case(site.url(id), detail.apply(id), links.rank(id)))));
        }
    }

    /** Advises on a robots.txt without a Sitemap line, which counts for as much as the home page. */
    public void adviseOnRobots() {
        Advice.Case file = new Advice.Case(
                site.build().baseUrl().resolve("/robots.txt"),
                "lacks the line 'Sitemap: " + site.build().sitemapUrl() + "'",
                null);
        advice.put(
                Topic.NO_SITEMAP_IN_ROBOTS,
                Topic.NO_SITEMAP_IN_ROBOTS.advise(
                        links.isEmpty() ? 1 : links.weight(links.home()), Rows.of(List.of(file))));
    }

    /** Returns all advice, ordered by the importance of the pages that it touches. */
    public List<Advice> finish(Redirects redirects) {
        pagesWith.forEach((topic, pages) -> advise(topic, pages.stream(), id -> detailOf(id, topic)));
        advise(
                Topic.HUGE_PAGES,
                IntStream.concat(
                        pagesWith.getOrDefault(Topic.HUGE_PAGES, new BitSet()).stream(),
                        site.skippedAs(SkipReason.TOO_LARGE)),
                id -> site.isListed(id) ? detailOf(id, Topic.HUGE_PAGES) : site.describe(id));
        Twins.Found sameTitle = titles.find(site);
        advise(
                Topic.DUPLICATE_TITLE,
                sameTitle.pages().stream(),
                id -> quote(site.title(id)) + ", " + sameTitle.describe().apply(id));
        Twins.Found sameDescription = descriptions.find(site);
        advise(Topic.DUPLICATE_DESCRIPTION, sameDescription.pages().stream(), sameDescription.describe());
        Twins.Found sameContent = contents.find(site);
        advise(Topic.DUPLICATE_CONTENT, sameContent.pages().stream(), sameContent.describe());
        advise(
                Topic.HREFLANG_FAULTS,
                site.listed().filter(id -> !translations.faultsOf(id).isEmpty()),
                id -> someOf(translations.faultsOf(id)));
        advise(Topic.SERVER_ERRORS, site.ids().filter(site::isFailing), site::describe);
        // A site's own error page is as it should be, unless something links to it.
        advise(
                Topic.SOFT_404,
                site.skippedAs(SkipReason.SOFT_404).filter(id -> links.linkCount(id) > 0),
                site::describe);
        advise(Topic.TRAPS, site.skippedAs(SkipReason.TRAP), site::describe);
        advise(Topic.REDIRECT_LOOPS, redirects.endless(), id -> site.route(id).describe(site));
        advise(Topic.REDIRECT_CHAINS, redirects.chains(), id -> site.route(id).describe(site));
        if (!links.hasGaps()) {
            advise(
                    Topic.DEEP_PAGES,
                    site.listed().filter(id -> requireNonNullElse(links.depth(id), 0) > MAX_DEPTH),
                    id -> links.depth(id) + " clicks");
        }
        if (links.isWhole()) {
            advise(Topic.ORPHAN_PAGES, links.orphans(), id -> "no page that was read links to it");
        }
        // Sums of the same ranks in another order differ in their last digits.
        return advice.values().stream()
                .sorted(Comparator.comparingDouble(item -> (float) -item.importance()))
                .toList();
    }

    private String detailOf(int page, Topic topic) {
        ByteReader in = spool.read(places[page]);
        while (in.getEnum(Topic.ALL) != topic) {
            in.skip(in.getCount());
        }
        return in.getString();
    }

    static String someOf(List<String> examples) {
        return String.join("; ", examples.subList(0, Math.min(EXAMPLES, examples.size())))
                + (examples.size() > EXAMPLES ? "; and " + (examples.size() - EXAMPLES) + " more" : "");
    }

    static String quote(String text) {
        return "“"
                + (text.codePointCount(0, text.length()) > MAX_QUOTE
                        ? text.substring(0, text.offsetByCodePoints(0, MAX_QUOTE)) + "…"
                        : text)
                + "”";
    }
}
