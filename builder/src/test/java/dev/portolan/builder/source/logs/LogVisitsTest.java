package dev.portolan.builder.source.logs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.TestSite;
import dev.portolan.builder.VerifyingFixture;
import dev.portolan.builder.input.Input;
import dev.portolan.builder.pipeline.BuildResult;
import dev.portolan.builder.rules.PathFilter;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.list.ListSource;
import dev.portolan.builder.source.visits.VisitRules;
import dev.portolan.builder.state.SiteState;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LogVisitsTest extends VerifyingFixture {
    private static final String DAY = "04/Mar/2025";

    private static String visits(String target, int visitors, String day) {
        return IntStream.range(0, visitors)
                .mapToObj(i -> AccessLogsTest.line(
                        "203.0." + (i / 200) + "." + (1 + i % 200), day, target, 200, AccessLogsTest.BROWSER))
                .collect(Collectors.joining());
    }

    private BuildResult read(BuildSettings.Builder settings, VisitRules rules, String log, Source... others)
            throws IOException {
        return verifying(
                settings,
                List.of(new LogVisits(
                        List.of(Input.of("access.log", new ByteArrayInputStream(log.getBytes(UTF_8)))), rules)),
                others);
    }

    private BuildResult offline(String log) throws IOException {
        return read(ofSite(Option.NO_VERIFY), VisitRules.DEFAULTS, log);
    }

    private String stored() throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(temp)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                all.append(Files.readString(file, ISO_8859_1));
            }
        }
        return all.toString();
    }

    @Test
    void visitsListPagesAndSetPriorityOnALogarithmicScale() throws IOException {
        String others = IntStream.range(1, 9)
                .mapToObj(i -> AccessLogsTest.line("198.51.100." + i, DAY, "/bots", 200, "curl/8")
                        + AccessLogsTest.line("198.51.100." + i, DAY, "/error", 500, AccessLogsTest.BROWSER)
                        + AccessLogsTest.line("2001:db8:0:1::" + i, DAY, "/one-network", 200, AccessLogsTest.BROWSER)
                        + AccessLogsTest.line("198.51.100.1", DAY, "/one-fan", 200, AccessLogsTest.BROWSER + i))
                .collect(Collectors.joining());
        offline(visits("/top", 1000, DAY)
                + visits("/mid?utm_source=x", 30, DAY)
                + visits("/low", 3, DAY)
                + visits("/two", 2, DAY)
                + visits("/app.js", 9, DAY)
                + others
                + visits("/elsewhere", 5, DAY).replaceAll("(?m)^203", "other.example 203")
                + visits("/form", 5, DAY).replace("GET", "POST"));

        assertThat(values("priority")).isEqualTo(Map.of("/top", "1.0", "/mid", "0.5", "/low", "0.3"));
        assertThat(List.of(reason("/two"), reason("/one-fan"), reason("/one-network")))
                .containsOnly("few-visitors");
        assertThat(site.takePaths()).isEmpty();
    }

    @Test
    void secretsAreNeitherFetchedNorListedNorStored() throws IOException {
        site.otherwise(
                hit -> hit.path().startsWith("/portolan") ? null : TestSite.Reply.html(TestSite.html(hit.path())));
        site.on("/robots.txt", TestSite.Reply.status(404))
                .on(
                        "/members",
                        hit -> hit.header("Authorization").isEmpty()
                                ? TestSite.Reply.redirect("/login")
                                : TestSite.Reply.html(TestSite.html("Members")));
        String log = Stream.of(
                        "/open",
                        "/search?q=hushterm",
                        "/item?id=7&key=hushkey",
                        "/r/9f86d081884c7d659a2feaa0c55ad015",
                        "/members",
                        "/known?v=2")
                .map(target -> visits(target, 4, DAY))
                .collect(Collectors.joining());

        read(
                ofSite().fetch(fetch.withBasicAuth("ann:pass")),
                new VisitRules(3, Set.of("id")),
                log,
                new ListSource(Input.of(file("list.txt", "/known?v=2"))));

        assertThat(values("priority")).containsOnlyKeys("/item?id=7", "/known?v=2", "/open");
        assertThat(paths()).hasSize(3);
        assertThat(site.takeHits())
                .noneMatch(hit -> hit.path().matches(".*(hush|9f86|login|known).*")
                        || !hit.header("Authorization").isEmpty());
        assertThat(stored()).contains("/item?id=7").doesNotContain("hush", "9f86d0", "203.0.0.1", "Firefox");
    }

    @Test
    void visitorsAddUpAcrossLogs_andTheirHashesGoOnceAPageQualifiesOrExpires() throws IOException {
        offline(visits("/", 3, DAY) + visits("/slow", 2, DAY) + visits("/never", 1, DAY));
        offline(visits("/slow", 2, "05/Mar/2025"));
        assertThat(paths()).containsExactly("/");

        offline(AccessLogsTest.line("198.51.100.1", "05/Jun/2025", "/slow", 304, AccessLogsTest.BROWSER));

        assertThat(paths()).containsExactly("/", "/slow");
        try (SiteState read = SiteState.read(state)) {
            assertThat(read.database()
                            .list(
                                    "SELECT path FROM visited_pages WHERE waiting IS NOT NULL OR path = '/never'",
                                    row -> row.getString(1)))
                    .isEmpty();
        }
    }

    @Test
    void fadingIsNoShrink_andNeverEmptiesTheSitemap() throws IOException {
        offline(IntStream.range(0, 40).mapToObj(i -> visits("/old" + i, 5, DAY)).collect(Collectors.joining()));

        assertThat(offline(visits("/stray", 1, "04/Mar/2026")).build().counts().listed())
                .isEqualTo(40);

        for (int i = 0; i < 2; i++) {
            assertThat(offline(visits("/new", 3, "04/Mar/2026")).refusal()).isNull();
            assertThat(paths()).containsExactly("/new");
        }
        assertThat(reason("/old1")).isEqualTo("few-visitors");
    }

    @Test
    void pagesThatFadedLongAgoExcuseNoLoss() throws IOException {
        offline(IntStream.range(0, 40).mapToObj(i -> visits("/old" + i, 5, DAY)).collect(Collectors.joining()));
        String log = IntStream.range(10, 60)
                .mapToObj(i -> visits("/new" + i, 5, "04/Mar/2026"))
                .collect(Collectors.joining());
        assertThat(offline(log).build().counts().faded()).isEqualTo(40);

        assertThat(read(without("/new1*"), VisitRules.DEFAULTS, log).refusal()).isNull();
        assertThat(read(without("/new[12]*"), VisitRules.DEFAULTS, log).refusal())
                .contains("shrink to 30 URLs, from 50");
    }

    private BuildSettings.Builder without(String glob) {
        return ofSite(Option.NO_VERIFY).filter(new PathFilter(List.of(), List.of(glob)));
    }

    @Test
    void changedRulesApplyToALogThatWasReadBefore() throws IOException {
        String log = visits("/a", 6, DAY) + visits("/b", 3, DAY) + visits("/?p=1&page=2", 6, DAY);
        offline(log);
        read(ofSite(Option.NO_VERIFY), new VisitRules(5, Set.of("p")), log);
        assertThat(values("priority")).isEqualTo(Map.of("/?p=1", "1.0", "/a", "1.0"));

        read(ofSite(Option.NO_VERIFY), new VisitRules(5, Set.of("p", "page")), log);
        assertThat(paths()).contains("/?p=1&page=2");

        offline(log);
        assertThat(paths()).containsExactly("/a", "/b");
    }
}
