package dev.portolan.report.views;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.portolan.builder.TestSite;
import dev.portolan.builder.TestSite.Reply;
import dev.portolan.builder.pipeline.BuildResult;
import dev.portolan.builder.source.folder.FolderSource;
import dev.portolan.protocol.Needs;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.ReportFixture;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class PageRankTest extends ReportFixture {
    /** Each page is linked directly, by a redirect or by a copy; some links are nofollow, and some pages have none. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void matchesTheSolutionOfTheLinearSystem(int seed) throws IOException {
        Random random = new Random(seed);
        int pages = 25;
        boolean[][] edges = new boolean[pages][pages];
        for (int from = 0; from < pages; from++) {
            StringBuilder links = new StringBuilder("<a href=/gone>x</a><a href=https://elsewhere.invalid/>x</a>");
            boolean pageFollows = from == 0 || random.nextInt(8) > 0;
            for (int i = from == 0 ? pages - 1 : random.nextInt(6); i > 0; i--) {
                int to = from == 0 ? i : random.nextInt(pages);
                boolean followed = from == 0 || random.nextInt(4) > 0;
                String way = List.of("", "", "/moved", "/copy").get(random.nextInt(4));
                links.append(("<a href='" + way + path(to) + "#part'" + (followed ? "" : " rel=nofollow") + ">x</a>")
                        .repeat(1 + random.nextInt(2)));
                edges[from][to] |= followed && pageFollows && to != from;
            }
            site.on(
                            path(from),
                            Reply.html(sound(
                                    path(from),
                                    pageFollows
                                            ? from % 7 == 3 ? "<meta name=robots content=noindex>" : ""
                                            : "<meta name=robots content=nofollow>",
                                    links.toString())))
                    .on("/moved" + path(from), Reply.redirect(path(from)))
                    .on(
                            "/copy" + path(from),
                            Reply.html(sound("copy" + from, "<link rel=canonical href=" + path(from) + ">", "")));
        }
        crawl();

        double[] expected = solve(edges);
        Map<String, Double> ranks = new LinkedHashMap<>();
        report().get("pageRank")
                .forEach(page ->
                        ranks.put(brief(page.get("url")), page.get("rank").asDouble()));

        assertThat(ranks).hasSize(pages);
        for (int page = 0; page < pages; page++) {
            assertThat(ranks.get(path(page))).as(path(page)).isCloseTo(expected[page], within(1e-8));
        }
        assertThat(ranks.values().stream().mapToDouble(rank -> rank).sum()).isCloseTo(1, within(1e-9));
        assertThat(ranks.values().stream().map(Double::floatValue).toList())
                .isSortedAccordingTo(Comparator.reverseOrder());
    }

    private static String path(int page) {
        return page == 0 ? "/" : "/page-" + (char) ('a' + page);
    }

    /** Solves (I - 0.85 M) r = 0.15 / n by elimination, which shares nothing with the product's iteration. */
    private static double[] solve(boolean[][] edges) {
        int n = edges.length;
        double[][] system = new double[n][n + 1];
        for (int from = 0; from < n; from++) {
            boolean[] row = edges[from];
            long out = IntStream.range(0, n).filter(to -> row[to]).count();
            for (int to = 0; to < n; to++) {
                system[to][from] = (to == from ? 1 : 0) - 0.85 * (out == 0 ? 1.0 / n : row[to] ? 1.0 / out : 0);
            }
            system[from][n] = 0.15 / n;
        }
        for (int pivot = 0; pivot < n; pivot++) {
            for (int row = 0; row < n; row++) {
                double factor = row == pivot ? 0 : system[row][pivot] / system[pivot][pivot];
                for (int column = 0; column <= n; column++) {
                    system[row][column] -= factor * system[pivot][column];
                }
            }
        }
        return IntStream.range(0, n)
                .mapToDouble(row -> system[row][n] / system[row][row])
                .toArray();
    }

    @Test
    void depthSectionsAndOrphans() throws IOException {
        file("index.html", TestSite.html("home", "docs/", "about/"));
        file("about/index.html", TestSite.html("about"));
        file("docs/index.html", TestSite.html("docs", "a.html"));
        file("docs/a.html", TestSite.html("a", "b.html"));
        file("docs/b.html", TestSite.html("b", "/"));
        file("lonely.html", TestSite.html("lonely", "lonely.html"));
        scan();

        JsonNode report = report();

        assertThat(table(report, "page-rank", "url", "depth"))
                .containsExactlyInAnyOrder(
                        "/ 0", "/docs/ 1", "/about/ 1", "/docs/a.html 2", "/docs/b.html 3", "/lonely.html null");
        assertThat(table(report, "click-depth", "clicks", "pages")).containsExactly("0 1", "1 2", "2 1", "3 1");
        assertThat(table(report, "sections", "url", "pages")).containsExactlyInAnyOrder("/docs/ 3", "/ 3");
        assertThat(table(report, "page-rank-histogram", "pages").stream()
                        .mapToInt(Integer::parseInt)
                        .sum())
                .isEqualTo(6);
        assertThat(table(report, "orphans", "url")).containsExactly("/lonely.html");
    }

    @ParameterizedTest
    @CsvSource({"postgresql-doc-15/html, postgresql", "python3.11/html, python"})
    void runsOnRealDocumentation(String folder, String keyword) throws IOException {
        BuildResult built =
                build(settings().baseUrl(Url.parse(PUBLIC)), new FolderSource(Needs.file("/usr/share/doc/" + folder)));

        JsonNode report = report();

        assertThat(report.get("pageRank")).hasSize((int) built.build().counts().listed());
        assertThat(report.get("pageRank")
                        .valueStream()
                        .mapToDouble(page -> page.get("rank").asDouble())
                        .sum())
                .isCloseTo(1, within(1e-9));
        assertThat(lines(report.get("keywords"), "term").subList(0, 30))
                .contains(keyword)
                .doesNotContain("the");
    }
}
