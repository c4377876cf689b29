package dev.portolan.builder.source.crawl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.BuildFixture;
import dev.portolan.builder.TestSite;
import dev.portolan.builder.TestSite.Reply;
import dev.portolan.builder.pipeline.BuildResult;
import dev.portolan.builder.rules.SkipReason;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrapsTest extends BuildFixture {
    /** Answers the paths that match, given the pattern's groups. */
    private void generate(String pattern, Function<Matcher, String> html) {
        Pattern compiled = Pattern.compile(pattern);
        site.otherwise(hit -> {
            Matcher path = compiled.matcher(hit.path());
            String page = path.matches() ? html.apply(path) : null;
            return page == null ? null : Reply.html(page);
        });
    }

    private static int number(Matcher path, int group) {
        return Integer.parseInt(path.group(group));
    }

    private void assertTrapEnds(String start, int mostRequests, String... stillListed) throws IOException {
        site.page("/", start, "/about").page("/about");
        BuildResult result = crawl();
        assertThat(paths())
                .contains("/", "/about")
                .containsAll(List.of(stillListed))
                .hasSizeLessThanOrEqualTo(200);
        assertThat(result.build().counts().skipped()).containsKey(SkipReason.TRAP);
        assertThat(warnings).anyMatch(warning -> warning.contains("trap"));
        assertThat(site.takeHits()).hasSizeLessThan(mostRequests);
    }

    @Test
    void aNextYearLinkEnds() throws IOException {
        generate(
                "/stats\\?year=(\\d+)",
                path -> TestSite.html("Statistics " + path.group(1), "/stats?year=" + (number(path, 1) + 1)));
        assertTrapEnds("/stats?year=2020", 60, "/stats?year=2020");
    }

    @Test
    void aCalendarWithDaysEndsBothWaysAndItsEventsStay() throws IOException {
        site.page("/events/regatta");
        generate(
                "/cal/(\\d{4}-\\d\\d)(/\\d+)?",
                path -> {
                    YearMonth month = YearMonth.parse(path.group(1));
                    List<String> links = new ArrayList<>(List.of(
                            "/cal/" + month.plusMonths(1),
                            "/cal/" + month.minusMonths(1),
                            month.equals(YearMonth.of(2028, 9)) ? "/events/regatta" : "/"));
                    IntStream.rangeClosed(1, month.lengthOfMonth())
                            .forEach(day -> links.add("/cal/" + month + "/" + day));
                    return path.group(2) != null
                            ? TestSite.html("No events on " + path.group(), "/cal/" + month)
                            : TestSite.html(month.getMonth() + " " + month.getYear(), links.toArray(String[]::new));
                });
        assertTrapEnds("/cal/2027-01", 1500, "/events/regatta", "/cal/2027-01");
    }

    @Test
    void aCalendarOfDaysThatOnlyGoesBackEnds() throws IOException {
        generate(
                "/day\\?d=(\\d{4}-\\d\\d-\\d\\d)",
                path -> {
                    LocalDate day = LocalDate.parse(path.group(1));
                    return TestSite.html(day.getDayOfWeek() + " " + day, "/day?d=" + day.minusDays(1));
                });
        assertTrapEnds("/day?d=2027-01-20", 100);
    }

    @Test
    void aCalendarThatNamesItsMonthsEnds() throws IOException {
        generate("/cal/(\\d+)/([A-Z]+)", path -> {
            YearMonth next =
                    YearMonth.of(number(path, 1), Month.valueOf(path.group(2))).plusMonths(1);
            return TestSite.html(path.group(2), "/cal/" + next.getYear() + "/" + next.getMonth());
        });
        assertTrapEnds("/cal/2027/MAY", 700);
    }

    @Test
    void aGeneratorOfRandomProseEnds() throws IOException {
        generate("/n/(\\d+)", path -> TestSite.html(words(number(path, 1)), "/n/" + (number(path, 1) + 1)));
        assertTrapEnds("/n/1", 60);
    }

    @Test
    void aSessionNumberOnEveryLinkEnds() throws IOException {
        generate(
                "/shop\\?r=(\\d+)",
                path -> TestSite.html("Shop", "/shop?r=" + new Random(number(path, 1)).nextInt(1_000_000_000)));
        assertTrapEnds("/shop?r=1", 700);
    }

    @ParameterizedTest
    @ValueSource(strings = {"more/", "a/ b/", "x/y/ z/ w/"})
    void growingPathsEnd(String relativeLinks) throws IOException {
        generate("/loop/.*", path -> TestSite.html("Folder " + path.group(), relativeLinks.split(" ", -1)));
        assertTrapEnds("/loop/", 400, "/loop/");
    }

    @Test
    void aGrowingQueryEnds() throws IOException {
        generate(
                "/login\\?next=.*",
                path -> TestSite.html("Sign in", "/login?next=" + URLEncoder.encode(path.group(), UTF_8)));
        assertTrapEnds("/login?next=home", 100);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void multiplyingFiltersEndAndTheProductsStay(boolean canonical) throws IOException {
        site.page("/item/hat").page("/item/rare");
        generate("/shop(?:\\?(.*))?", path -> {
            String query = requireNonNullElse(path.group(1), "");
            List<String> links = new ArrayList<>(List.of("/item/hat", query.equals("size=c") ? "/item/rare" : "/"));
            for (String filter : List.of("colour", "size", "brand", "fit", "sort", "cloth")) {
                Stream.of("a", "b", "c", "d", "e")
                        .filter(value -> !query.contains(filter))
                        .forEach(value ->
                                links.add("/shop?" + query + (query.isEmpty() ? "" : "&") + filter + "=" + value));
            }
            return TestSite.document(
                    canonical ? "Shop" : "Shop " + query,
                    canonical ? "<link rel=canonical href=/shop>" : "",
                    TestSite.anchors(links.toArray(String[]::new)));
        });
        assertTrapEnds("/shop", canonical ? 900 : 1600, "/shop", "/item/hat", "/item/rare");
    }

    @Test
    void aCatchAllIsASoft404EvenWhenItQuotesTheAddress() throws IOException {
        site.page("/", "/real", "/old/page")
                .page("/real")
                .otherwise(hit -> hit.path().equals("/robots.txt")
                        ? null
                        : Reply.html(TestSite.document(
                                "Shop", "", "We looked everywhere for " + hit.path() + TestSite.anchors("more/"))));
        crawl();
        assertThat(paths()).containsExactly("/", "/real");
        assertThat(reason("/old/page")).isEqualTo("soft-404");
    }

    @Test
    void aCatchAllThatServesTheHomePageLeavesTheHomePageListed() throws IOException {
        site.page("/real").otherwise(hit -> Reply.html(TestSite.html("Home", "/real", "/ghost", "/index.html")));
        crawl();
        assertThat(paths()).containsExactly("/", "/real");
    }

    @Test
    void anEndlessRedirectChainAndALoopEnd() throws IOException {
        site.page("/", "/r/0", "/ping")
                .on("/ping", Reply.redirect("/pong"))
                .on("/pong", Reply.redirect("/ping"))
                .otherwise(hit -> hit.path().startsWith("/r/")
                        ? Reply.redirect("/r/" + (Integer.parseInt(hit.path().substring(3)) + 1))
                        : null);
        assertThat(crawl().build().counts().skipped()).isEqualTo(Map.of(SkipReason.REDIRECT, 14L));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLongPagerLeadsToAllItsArticlesEvenIfItNeverSaysLast(boolean endless) throws IOException {
        site.page("/", "/blog?page=1");
        generate("/blog\\?page=(\\d+)|/post/(\\d+)", path -> {
            if (path.group(2) != null) {
                return TestSite.html("Post " + path.group(2));
            }
            int page = number(path, 1);
            String next = endless || page < 500 ? "/blog?page=" + (page + 1) : "/";
            return page <= 500
                    ? TestSite.html("Blog " + page, next, "/post/" + page)
                    : endless ? TestSite.html("Blog " + page, next) : null;
        });
        crawl();
        assertThat(paths()).hasSize(1001);
    }

    @Test
    void aBookWithOnlyNextLinksIsListedWhole() throws IOException {
        site.page("/", "/book/1");
        // Past the end this server still answers, and links back.
        generate(
                "/book/(\\d+)",
                path -> TestSite.html(
                        "Chapter " + path.group(1),
                        number(path, 1) < 300 ? "/book/" + (number(path, 1) + 1) : "/",
                        "/book/" + Math.max(1, number(path, 1) - 1)));
        assertThat(crawl().build().counts().skipped()).isEmpty();
        assertThat(paths()).hasSize(301);
    }

    @Test
    void twentyThousandProductsAreListedWhole() throws IOException {
        site.page("/", "/list?page=0");
        generate(
                "/list\\?page=(\\d+)|/item\\?id=(\\d+)",
                path -> path.group(2) != null
                        ? number(path, 2) < 20_000
                                ? TestSite.html("Item " + path.group(2), "/item?id=" + (number(path, 2) + 1) % 20_000)
                                : null
                        : number(path, 1) >= 200
                                ? null
                                : TestSite.html(
                                        "List",
                                        Stream.concat(
                                                        Stream.of("/list?page=" + (number(path, 1) + 1) % 200),
                                                        IntStream.range(0, 100)
                                                                .mapToObj(
                                                                        i -> "/item?id=" + (number(path, 1) * 100 + i)))
                                                .toArray(String[]::new)));
        assertThat(crawl().build().counts().listed()).isEqualTo(20_201);
    }

    private static String words(int seed) {
        return new Random(seed)
                .ints(30, 'a', 'z' + 6)
                .mapToObj(c -> c > 'z' ? " " : Character.toString(c))
                .collect(Collectors.joining());
    }
}
