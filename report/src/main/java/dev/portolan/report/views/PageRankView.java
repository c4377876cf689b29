package dev.portolan.report.views;

import static java.util.Objects.requireNonNull;

import dev.portolan.protocol.url.Url;
import dev.portolan.report.model.Block;
import dev.portolan.report.model.Figure;
import dev.portolan.report.model.Format;
import dev.portolan.report.model.Rows;
import dev.portolan.report.model.Table;
import dev.portolan.report.model.View;
import dev.portolan.report.site.LinkMap;
import dev.portolan.report.site.Site;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** How the site's own links spread importance over its pages. */
final class PageRankView {
    /** Deeper pages share one column. */
    private static final int DEEPEST_COLUMN = 12;

    private record Section(Url folder, int pages, double rank) {}

    private PageRankView() {}

    static View of(Survey survey) {
        return new View(
                "page-rank",
                "PageRank",
                "Which pages the site's own links make important, and how far each lies from home.",
                survey.links().isEmpty()
                        ? List.of(survey.noPages("PageRank and click depth"))
                        : blocks(survey.site(), survey.links()));
    }

    private static List<Block> blocks(Site site, LinkMap links) {
        long pages = links.pages().size();
        IntSummaryStatistics depths = links.ranked()
                .filter(id -> links.depth(id) != null)
                .map(id -> requireNonNull(links.depth(id)))
                .summaryStatistics();
        return List.of(
                Block.Figures.of(
                        Figure.count("pages", "Pages ranked", pages),
                        Figure.of(
                                "topTenth",
                                "Held by the top tenth",
                                Format.PERCENT,
                                links.pages()
                                        .all()
                                        .limit((pages + 9) / 10)
                                        .mapToDouble(links::weight)
                                        .sum()),
                        Figure.of("meanDepth", "Mean clicks from home", Format.DECIMAL, depths.getAverage()),
                        Figure.count("unreachable", "Not reached from home", pages - depths.getCount())),
                histogram(links),
                depths(site, links, depths.getMax()),
                Table.of("page-rank", "Top pages", links.pages())
                        .note("The share of its time that a visitor who follows links at random spends on each page.")
                        .url("Page", site::url)
                        .text("title", "Title", site::title)
                        .column("rank", "PageRank", Format.PERCENT, links::rank)
                        .count("linkingPages", "Linking pages", links::linkCount)
                        .count("depth", "Clicks", links::depth)
                        .build(),
                Table.of("sections", "By section", Rows.of(sections(site, links)))
                        .url("Section", Section::folder)
                        .count("pages", "Pages", Section::pages)
                        .column("pageShare", "Of all pages", Format.SHARE, section -> (double) section.pages / pages)
                        .column("rank", "Of all PageRank", Format.SHARE, Section::rank)
                        .build());
    }

    /** Ranks span orders of magnitude, so each column is twice the one before. */
    private static Block histogram(LinkMap links) {
        long pages = links.pages().size();
        NavigableMap<Integer, Long> counts = new TreeMap<>();
        links.ranked().forEach(id -> counts.merge(Math.getExponent((float) (links.weight(id) * pages)), 1L, Long::sum));
        return Table.of(
                        "page-rank-histogram",
                        "PageRank distribution",
                        Rows.of(IntStream.rangeClosed(counts.firstKey(), counts.lastKey())
                                .toArray()))
                .note("Pages by rank, from this multiple of the average up to the next.")
                .text("from", "From", power -> power < 0 ? "1/" + (1 << -power) + "×" : (1 << power) + "×")
                .count("pages", "Pages", power -> counts.getOrDefault(power, 0L))
                .chart();
    }

    private static Block depths(Site site, LinkMap links, int deepest) {
        long[] counts = new long[Math.min(deepest, DEEPEST_COLUMN) + 1];
        links.ranked()
                .mapToObj(links::depth)
                .filter(Objects::nonNull)
                .forEach(depth -> counts[Math.min(depth, DEEPEST_COLUMN)]++);
        return Table.of(
                        "click-depth",
                        "Click depth",
                        Rows.of(IntStream.range(0, counts.length).toArray()))
                .note("Pages by the fewest clicks from " + site.url(links.home()))
                .text("clicks", "Clicks", depth -> depth == DEEPEST_COLUMN ? depth + "+" : depth.toString())
                .count("pages", "Pages", depth -> counts[depth])
                .chart();
    }

    /** A section is a folder right under the base URL. One that holds a single page is just that page's address. */
    private static List<Section> sections(Site site, LinkMap links) {
        Url base = site.build().baseUrl();
        Map<Url, Section> sections = new HashMap<>();
        Section run = new Section(base, 0, 0);
        for (PrimitiveIterator.OfInt ids = links.ranked().iterator(); ids.hasNext(); ) {
            int id = ids.nextInt();
            String url = site.url(id).withoutQuery().toString();
            int end = url.indexOf('/', base.toString().length());
            Url folder = end < 0 ? base : Url.ofNormalForm(url.substring(0, end + 1));
            if (!folder.equals(run.folder)) {
                merge(run, base, sections);
                run = new Section(folder, 0, 0);
            }
            run = new Section(folder, run.pages + 1, run.rank + links.weight(id));
        }
        merge(run, base, sections);
        return sections.values().stream()
                .filter(section -> section.pages > 0)
                .sorted(Comparator.comparingDouble(Section::rank).reversed().thenComparing(Section::folder))
                .toList();
    }

    private static void merge(Section run, Url base, Map<Url, Section> sections) {
        Url folder = run.pages > 1 ? run.folder : base;
        sections.merge(
                folder,
                new Section(folder, run.pages, run.rank),
                (one, other) -> new Section(folder, one.pages + other.pages, one.rank + other.rank));
    }
}
