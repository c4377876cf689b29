package dev.portolan.search.indexnow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.TestSite;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.FakeService.Answer;
import dev.portolan.search.SearchFixture;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.proof.Proof;
import dev.portolan.search.publish.Publishing;
import dev.portolan.search.submit.Outcome;
import dev.portolan.search.submit.Outcome.Kind;
import dev.portolan.search.submit.Submission;
import dev.portolan.search.submit.Submitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IndexNowTest extends SearchFixture {
    private Outcome send() throws IOException {
        return submit(toIndexNow()).outcomes().get(0);
    }

    @Test
    void sendsWhatChangedSinceTheLastAcceptedSubmissionHoweverManyBuildsAgo() throws IOException {
        publish();
        assertThat(indexNow.calls).isEmpty();
        assertThat(send().urls()).isEqualTo(3);
        assertThat(indexNow.takePaths()).containsExactly("/", "/a", "/b");
        pages.put("/a", 2);
        publish();
        pages.putAll(Map.of("/new", 1, "/brief", 1));
        publish();
        pages.keySet().removeAll(Set.of("/b", "/brief"));
        publish();
        publish();

        assertThat(send().kind()).isEqualTo(Kind.SUBMITTED);
        assertThat(indexNow.takePaths()).containsExactly("/a", "/b", "/new");
        assertThat(send().kind()).isEqualTo(Kind.UNCHANGED);
        assertThat(indexNow.calls).hasSize(2);
    }

    @Test
    void sendsTenThousandARequestAndResumesAfterTheLastAccepted() throws IOException {
        addPages(19_998);
        publish();
        indexNow.override = call -> indexNow.calls.size() > 1 ? Answer.of(429, "") : null;
        Outcome failed = send();
        assertThat(failed.kind()).isEqualTo(Kind.FAILED);
        assertThat(failed.message()).contains("rate limit", "Accepted 10000 URLs");
        assertThat(indexNow.calls).hasSize(1 + ApiClient.ATTEMPTS);

        indexNow.override = call -> null;
        send();
        List<List<String>> batches = indexNow.takeBatches();
        assertThat(batches).extracting(List::size).containsExactly(10_000, 10_000, 1);
        assertThat(batches.stream().flatMap(List::stream).distinct().count()).isEqualTo(pages.size());
    }

    @Test
    void whereverSubmissionsBreakOffExactlyTheUnacceptedChangesRemain() throws IOException {
        Random random = new Random(6);
        Map<String, Integer> known = new TreeMap<>();
        for (int round = 0; round < 25; round++) {
            for (int i = 0; i < 8; i++) {
                pages.compute(
                        "/p" + random.nextInt(20),
                        (path, day) -> random.nextInt(3) == 0 ? null : 1 + random.nextInt(3));
            }
            Build build = publish();
            List<String> due = Stream.concat(known.keySet().stream(), pages.keySet().stream())
                    .distinct()
                    .sorted()
                    .filter(path -> !Objects.equals(known.get(path), pages.get(path)))
                    .toList();
            try (SiteState open = SiteState.open(state)) {
                Ledger ledger = new Ledger(open);
                List<String> before = new ArrayList<>();
                List<String> after = new ArrayList<>();
                ledger.compare(build, url -> before.add(url.path()));
                ledger.settle();
                ledger.compare(build, url -> after.add(url.path()));
                assertThat(before).isEqualTo(due).isEqualTo(after);

                int accepted = random.nextBoolean() ? due.size() : random.nextInt(due.size() + 1);
                for (String path : due.subList(0, accepted)) {
                    ledger.ask(build, Url.parse(site.url(path)));
                    ledger.accept();
                    known.compute(path, (same, day) -> pages.get(path));
                }
                if (accepted == due.size() && random.nextBoolean()) {
                    ledger.finish();
                }
            }
        }
    }

    @Test
    void changesThatMayHaveArrivedAreSentAgainEvenIfTheyWereUndone() throws IOException {
        publish();
        send();
        indexNow.takePaths();
        Map<String, Integer> before = Map.copyOf(pages);
        pages.remove("/a");
        pages.put("/new", 1);
        publish();

        indexNow.override = call -> Answer.of(0, "");
        assertThat(send().kind()).isEqualTo(Kind.FAILED);

        indexNow.override = call -> null;
        pages.clear();
        pages.putAll(before);
        publish();
        send();
        assertThat(indexNow.takePaths()).containsExactly("/a", "/new");
        assertThat(send().kind()).isEqualTo(Kind.UNCHANGED);
    }

    @Test
    void aPendingKeyCheckKeepsTheUrlsButAWrongKeyFails() throws IOException {
        publish();
        indexNow.failNext(
                1, "", Answer.of(403, Map.of("errorCode", "SiteVerificationNotCompleted", "message", "Please wait.")));
        assertThat(send().kind()).isEqualTo(Kind.PENDING);
        indexNow.failNext(
                1, "", Answer.of(403, Map.of("errorCode", "UserForbiddedToAccessSite", "message", "Bad key " + key())));
        Outcome refused = send();

        assertThat(refused.kind()).isEqualTo(Kind.FAILED);
        assertThat(refused.message()).contains("the key was refused").doesNotContain(key());
        assertThat(indexNow.calls).hasSize(2);
        assertThat(send().urls()).isEqualTo(3);
    }

    @Test
    void retriesServerErrorsButNeitherAGoneEndpointNorALongPause() throws IOException {
        publish();
        indexNow.failNext(1, "", Answer.of(410, ""));
        assertThat(send().message()).contains("gone for good");
        indexNow.failNext(1, "", new Answer(429, "", Map.of("Retry-After", "3600")));
        assertThat(send().message()).contains("rate limit");
        assertThat(indexNow.calls).hasSize(2);
        indexNow.failNext(2, "", Answer.of(503, ""));
        assertThat(send().urls()).isEqualTo(3);
    }

    @Test
    void eachHostGetsItsOwnBatchAndKeyFile() throws IOException {
        publish();
        send();
        indexNow.takeBatches();
        baseUrl = "http://localhost:" + site.port() + "/";
        publish();
        send();
        assertThat(indexNow.takeBatches()).containsExactly(List.of(baseUrl, baseUrl + "a", baseUrl + "b"));
        assertThat(warnings).anyMatch(warning -> warning.contains("not told of 3 removed URLs"));

        try (TestSite moved = new TestSite()) {
            String old = baseUrl;
            baseUrl = "http://localhost:" + moved.port() + "/";
            publish();
            moved.on("/sitemap.xml", TestSite.Reply.text(Files.readString(out.resolve("sitemap.xml"))))
                    .on("/" + key() + ".txt", TestSite.Reply.text(key()));
            send();
            assertThat(indexNow.takeBatches())
                    .containsExactlyInAnyOrder(
                            List.of(old, old + "a", old + "b"), List.of(baseUrl, baseUrl + "a", baseUrl + "b"));
        }
    }

    @Test
    void aCleanJobNeedsTheKeyAndSendsTheDifferenceFromPrevious() throws IOException {
        publish();
        Proof key = Proof.indexNow(key());
        served = out;
        out = temp.resolve("job-out");
        state = temp.resolve("job-state");
        pages.remove("/a");
        pages.put("/b", 2);
        String previous = site.url("/sitemap.xml");
        assertThatThrownBy(() -> publish(settings().previous(previous), new Publishing(true, Map.of(), null)))
                .hasMessageContaining("needs the existing key");
        assertThat(out).doesNotExist();

        publish(settings().previous(previous), new Publishing(true, Map.of(Engine.INDEXNOW, List.of(key)), null));
        served = out;
        send();
        assertThat(indexNow.takePaths()).containsExactly("/a", "/b");
    }

    @Test
    void aCleanJobThatStopsBetweenPublishingAndRecordingLosesNoUrl() throws IOException {
        publish();
        state = temp.resolve("job-state");
        pages.put("/b", 2);
        Publishing publishing = new Publishing(true, Map.of(), null);
        String previous = site.url("/sitemap.xml");
        Path obstacle = Files.createFile(Files.createDirectory(state).resolve("snapshots"));
        assertThatThrownBy(() -> publish(settings().previous(previous), publishing))
                .isInstanceOf(IOException.class);
        assertThat(values("lastmod")).containsEntry("/b", "2026-01-02");
        Files.delete(obstacle);

        publish(settings().previous(previous), publishing);
        send();
        assertThat(indexNow.takePaths()).containsExactly("/b");
    }

    @Test
    void sendsNothingUntilEveryPartAndTheKeyAreServed() throws IOException {
        Build build = publish(settings().maxUrls(2), new Publishing(true, Map.of(), null));
        String part = build.files().get(0).name();
        site.on("/" + part, TestSite.Reply.text("<urlset/>"))
                .on("/" + key() + ".txt", TestSite.Reply.html("a soft 404"));
        Submitter.Result refused = submit(toIndexNow());

        assertThat(refused.missing()).hasSize(2);
        assertThat(refused.missing().toString())
                .contains("KEY.txt holds something else", "upload " + out.resolve(part))
                .doesNotContain(key());
        assertThat(indexNow.calls).isEmpty();

        AtomicInteger stale = new AtomicInteger(3);
        TestSite.Reply fresh = TestSite.Reply.text(Files.readString(out.resolve(part)));
        site.on("/" + part, hit -> stale.getAndDecrement() > 0 ? null : fresh)
                .on("/" + key() + ".txt", TestSite.Reply.text(key() + "\n"));
        assertThat(submit(new Submission(indexNow.endpoint(), null, List.of(), Duration.ofSeconds(30), false))
                        .missing())
                .isEmpty();
        assertThat(indexNow.takePaths()).hasSize(3);
    }

    @Test
    void aGzipPartMayBeServedAsACompressedAnswer() throws IOException {
        String part = publish(settings(Option.GZIP), new Publishing(true, Map.of(), null))
                .files()
                .get(0)
                .name();
        assertThat(submit(toIndexNow()).missing()).isEmpty();
        site.on(
                "/" + part,
                new TestSite.Reply(200, "text/xml", Files.readAllBytes(out.resolve(part)))
                        .with("Content-Encoding", "gzip"));
        assertThat(submit(toIndexNow()).missing()).isEmpty();
    }

    @Test
    void aDryRunSendsAndRecordsNothing() throws IOException {
        publish();
        Outcome preview = submit(new Submission(indexNow.endpoint(), null, List.of(), Duration.ZERO, true))
                .outcomes()
                .get(0);

        assertThat(preview.sample()).extracting(Url::path).containsExactly("/", "/a", "/b");
        assertThat(indexNow.calls).isEmpty();
        assertThat(send().urls()).isEqualTo(3);
    }
}
