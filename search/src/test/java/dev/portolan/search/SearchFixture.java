package dev.portolan.search;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.BuildFixture;
import dev.portolan.builder.TestSite.Reply;
import dev.portolan.builder.pipeline.Pipeline;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Sighting;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.Place;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.proof.Proofs;
import dev.portolan.search.publish.Publishing;
import dev.portolan.search.queries.Facet;
import dev.portolan.search.queries.QueryHistory;
import dev.portolan.search.submit.Submission;
import dev.portolan.search.submit.Submitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A site that is built from a table of pages, and whose public server serves a folder: at first the output folder. */
public abstract class SearchFixture extends BuildFixture {
    /** Each page's path, and its lastmod as a day of January 2026. */
    protected final Map<String, Integer> pages = new TreeMap<>(Map.of("/", 1, "/a", 1, "/b", 1));

    protected final FakeIndexNow indexNow = new FakeIndexNow();
    protected final FakeBing bing = new FakeBing();
    protected final ApiClient client = new ApiClient(fetch);
    protected Path served;
    protected String baseUrl = site.url("/");

    @BeforeEach
    void serveTheFolder() {
        site.otherwise(hit -> {
            try {
                return new Reply(
                        200,
                        "application/octet-stream",
                        Files.readAllBytes(requireNonNullElse(served, out)
                                .resolve(hit.path().substring(1))));
            } catch (IOException missing) {
                return null;
            }
        });
    }

    @AfterEach
    void stopServices() {
        client.close();
        indexNow.close();
        bing.close();
    }

    /** Builds with an IndexNow key. */
    protected Build publish() throws IOException {
        return publish(settings(), new Publishing(true, Map.of(), null));
    }

    protected Build publish(BuildSettings.Builder settings, Publishing publishing) throws IOException {
        Source table = (given, unused) -> context -> {
            for (Map.Entry<String, Integer> page : pages.entrySet()) {
                context.sightings()
                        .add(new Sighting.Claimed(
                                Entry.of(
                                        Url.parse(baseUrl + page.getKey().substring(1)),
                                        W3cDate.of(LocalDate.of(2026, 1, page.getValue())),
                                        null,
                                        null),
                                "",
                                Place.of("table")));
            }
        };
        return Pipeline.build(
                        settings.baseUrl(Url.parse(baseUrl))
                                .with(Option.ALLOW_SHRINK)
                                .build(),
                        List.of(table),
                        List.of(publishing),
                        listener)
                .build();
    }

    protected void addPages(int count) {
        IntStream.range(0, count).forEach(i -> pages.put("/p/" + i, 1));
    }

    protected Submitter.Result submit(Submission submission) throws IOException {
        return new Submitter(client, fetch, Clock.systemUTC(), listener).submit(state, submission);
    }

    protected Submission toIndexNow() {
        return new Submission(indexNow.endpoint(), null, List.of(), Duration.ZERO, false);
    }

    protected String key() throws IOException {
        try (SiteState read = SiteState.read(state)) {
            return new Proofs(read).indexNowKey().orElseThrow().token();
        }
    }

    protected <T> T history(Function<QueryHistory, T> question) throws IOException {
        try (SiteState read = SiteState.read(state)) {
            return question.apply(QueryHistory.of(read));
        }
    }

    /** Returns everything held of a facet as "name impressions/clicks@position", the most shown first. */
    protected List<String> held(Facet facet) throws IOException {
        return history(history -> history.held().stream()
                .flatMap(all -> history.top(facet, all, QueryHistory.Order.IMPRESSIONS, 100_000).stream())
                .map(row -> row.name() + " " + row.figures().impressions() + "/"
                        + row.figures().clicks() + "@" + (float) row.figures().position())
                .toList());
    }
}
