package dev.portolan.cli.drill;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.TestSite;
import dev.portolan.builder.rows.Json;
import dev.portolan.cli.ConsoleData;
import dev.portolan.cli.Run;
import dev.portolan.cli.drill.Killer.Stage;
import dev.portolan.console.store.DataFolder;
import dev.portolan.protocol.Needs;
import dev.portolan.protocol.publish.SafeFiles;
import dev.portolan.search.SearchFixture;
import dev.portolan.search.indexnow.IndexNow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Kills real processes with SIGKILL. {@code portolan.kills} says how often in all: half are of {@code build}, and a
 * quarter each of {@code submit} and {@code serve}. {@code portolan.seed} chooses the edits and the moments.
 */
class KillSoakTest extends SearchFixture {
    private static final int KILLS = Integer.getInteger("portolan.kills", 12);

    private final Random random = new Random(Long.getLong("portolan.seed", 1));
    private final Killer killer = new Killer(random);
    private final AtomicBoolean asked = new AtomicBoolean();
    private final HttpClient http =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    private Path tmp;
    private Path log;
    private Process process;
    private String console;
    private String token;

    @BeforeEach
    void prepare() throws IOException {
        Needs.require(SafeFiles.isPosix(temp), "a system with SIGKILL");
        tmp = Files.createDirectory(temp.resolve("tmp"));
        log = temp.resolve("log");
        site.override(hit -> {
            asked.set(true);
            return null;
        });
    }

    @AfterEach
    void stop() throws InterruptedException {
        if (process != null) {
            process.destroyForcibly().waitFor();
        }
    }

    private void start(Object... command) throws IOException {
        asked.set(false);
        process = Run.process(
                        List.of("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Djava.io.tmpdir=" + tmp), command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    private String printed() {
        try {
            return Files.readString(log, ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a command until it is killed or has succeeded. */
    private void strike(List<Stage> stages, Object... command) throws Exception {
        start(command);
        if (!killer.strike(process, stages, () -> false)) {
            assertThat(process.waitFor()).as(printed()).isZero();
        }
        Aftermath.assertOpens(state);
    }

    private static void succeed(Object... command) {
        Run run = Run.of(command);
        assertThat(run.status()).as(run.err()).isZero();
    }

    /** One more process that ends by itself must clear up after all the killed ones. */
    private void assertNoTemporaryFileStays(Object... command) throws Exception {
        start(command);
        assertThat(process.waitFor()).as(printed()).isZero();
        try (Stream<Path> files = Files.walk(tmp)) {
            assertThat(files.map(Path::toFile).filter(file -> file.isFile() && file.length() > 0))
                    .isEmpty();
        }
    }

    private List<Stage> stagesOfABuild(String last) {
        return List.of(
                Stage.first("starting"),
                new Stage("crawling", asked::get),
                Stage.atChangeOf(out.resolve(".portolan-staging"), "staging"),
                Stage.atChangeOf(out.resolve(".portolan-staging/sitemap.xml"), "renaming"),
                Stage.atChangeOf(out.resolve("sitemap.xml"), "recording"),
                Stage.atChangeOf(state.resolve("snapshots"), last));
    }

    private Object[] build() {
        return new Object[] {
            "build", site.url("/"), "--out", out, "--state", state, "--max-urls", 6, "--text", "--robots"
        };
    }

    @Test
    void aKilledBuildLeavesAWholeSitemapAndTheNextOneIsRight() throws Exception {
        ChangingSite changing = new ChangingSite(site.otherwise(hit -> null), random);
        while (killer.kills() < KILLS / 2) {
            do {
                strike(stagesOfABuild("ending"), build());
                changing.assertWhole(out);
            } while (killer.kills() < KILLS / 2 && random.nextInt(4) == 0 && process.exitValue() != 0);
            succeed(build());
            changing.assertRight(out);
            assertThat(out.resolve("robots.txt")).hasContent("Sitemap: " + site.url("/sitemap.xml"));
            assertThat(out.resolve("sitemap.txt")).content().startsWith(site.url("/") + "\n");
            Aftermath.assertNoLitter(out, state);

            changing.edit();
            if (random.nextInt(7) == 0) {
                DataFolder.delete(out);
                DataFolder.delete(state);
                changing.forgetSitemap();
            }
        }
        assertNoTemporaryFileStays(build());
        killer.report("build");
    }

    @Test
    void aKilledDryRunLeavesNoCopyOfTheStateBehind() throws Exception {
        site.page("/", "/slow").page("/slow");
        succeed(build());
        Object[] dryRun = {"build", site.url("/"), "--out", out, "--state", state, "--dry-run"};
        CompletableFuture<Boolean> reached = new CompletableFuture<>();
        site.override(hit -> hit.path().equals("/slow") && reached.complete(true)
                ? process.onExit()
                        .thenApply(ended -> TestSite.Reply.status(500))
                        .join()
                : null);
        start(dryRun);
        reached.get(1, TimeUnit.MINUTES);
        process.destroyForcibly().waitFor();

        assertThat(tmp).isNotEmptyDirectory();
        assertNoTemporaryFileStays(dryRun);
    }

    @Test
    void aKilledSubmissionLosesNoUrlAndRepeatsOneRequestAtMost() throws Exception {
        Object[] submit = {"submit", "--state", state, "--indexnow", "--indexnow-endpoint", indexNow.endpoint()};
        addPages(IndexNow.MAX_URLS * 5 / 4);
        Set<String> due = new HashSet<>(pages.keySet());
        while (killer.kills() < KILLS / 4) {
            publish();
            indexNow.calls.clear();
            strike(
                    List.of(
                            Stage.first("starting"),
                            new Stage("comparing", asked::get),
                            new Stage("first request", () -> !indexNow.calls.isEmpty()),
                            Stage.atChangeOf(state.resolve("indexnow/through"), "second request"),
                            Stage.atChangeOf(state.resolve("indexnow/accepted.snapshot"), "ending")),
                    submit);
            // What changes in between must be sent after the kill, even if it was sent before.
            Set<String> dueAgain = random.nextBoolean() ? redate(0.01) : Set.of();
            indexNow.awaitCalls();
            List<String> sent = new ArrayList<>(indexNow.takePaths());
            publish();
            succeed(submit);
            List<String> rest = indexNow.takePaths();
            sent.addAll(rest);
            due.addAll(dueAgain);

            assertThat(new HashSet<>(rest).containsAll(dueAgain)).isTrue();
            assertThat(new HashSet<>(sent)).isEqualTo(due);
            assertThat(sent.size()).isLessThanOrEqualTo(due.size() + dueAgain.size() + IndexNow.MAX_URLS);
            succeed(submit);
            assertThat(indexNow.takePaths()).isEmpty();
            assertThat(DataFolder.namesIn(state.resolve("indexnow"))).containsExactly("accepted.snapshot");
            Aftermath.assertNoLitter(out, state);

            due = redate(0.9);
            String gone = List.copyOf(pages.keySet()).get(random.nextInt(pages.size()));
            pages.remove(gone);
            pages.put(gone + "-moved", 1);
            due.addAll(List.of(gone, gone + "-moved"));
        }
        assertNoTemporaryFileStays(submit);
        killer.report("submit");
    }

    /** Gives about this share of the pages another date, and returns their paths. */
    private Set<String> redate(double share) {
        Set<String> chosen = pages.keySet().stream()
                .filter(path -> random.nextDouble() < share)
                .collect(Collectors.toCollection(HashSet::new));
        chosen.forEach(path -> pages.merge(path, 1, (day, one) -> day % 28 + one));
        return chosen;
    }

    @Test
    void aKilledConsoleFinishesEachBuildThatItHasAccepted() throws Exception {
        Path data = temp.resolve("data");
        token = ConsoleData.withAdministrator(data);
        out = DataFolder.existing(data).published(1);
        state = DataFolder.existing(data).state(1);
        ChangingSite changing = new ChangingSite(site.otherwise(hit -> null), random);
        Killer ofStarts = new Killer(random);
        serve(data, ofStarts);
        Json proof = call("sites", "{\"url\": \"" + site.url("/") + "\"}").get("proof");
        site.on(
                proof.get("file").text().replaceFirst(".*/|^", "/"),
                TestSite.Reply.text(proof.get("text").text()));
        assertThat(call("sites/1/prove", "{}").get("proved").isTrue()).isTrue();

        while (killer.kills() + ofStarts.kills() < KILLS / 4) {
            asked.set(false);
            List<Stage> stages = stagesOfABuild("reporting").subList(1, 6);
            BooleanSupplier reported =
                    Stage.atChangeOf(DataFolder.existing(data).report(1), "").begun();
            String job =
                    "sites/1/jobs/" + call("sites/1/builds", "{}").get("id").text();
            if (killer.strike(process, stages, reported)) {
                changing.assertWhole(out);
                Aftermath.assertOpens(state);
                boolean again = killer.kills() % 4 == 0 && killer.kills() + ofStarts.kills() < KILLS / 4;
                if (again && serve(data, ofStarts)) {
                    changing.assertWhole(out);
                }
                if (!process.isAlive()) {
                    serve(data, new Killer(random));
                }
            }
            while (call(job, "").get("state").text().matches("queued|running")) {
                TestSite.pause(50);
            }

            assertThat(call(job, "").get("state").text())
                    .as(call(job, "").get("message").text())
                    .isEqualTo("done");
            changing.assertRight(out);
            assertThat(call("sites/1/report/overview", "").get("figures").isPresent())
                    .isTrue();
            Aftermath.assertNoLitter(out, state);
            assertThat(DataFolder.namesIn(out.getParent()))
                    .allMatch(name -> name.matches("state|published|\\w+\\.db(-wal|-shm)?"));
            changing.edit();
        }
        process.destroyForcibly().waitFor();
        assertNoTemporaryFileStays("serve", "backup", temp.resolve("backup"), "--data", data);
        ofStarts.report("serve");
        killer.report("serve");
    }

    /** Starts the console, and tells whether it was killed before it was ready. A new killer lets it start. */
    private boolean serve(Path data, Killer ofStart) throws Exception {
        start("serve", "--data", data, "--port", 0, "--allow-private-hosts");
        Pattern ready = Pattern.compile("The console is at (\\S+)\\n");
        if (ofStart.strike(
                process,
                List.of(Stage.first("starting")),
                () -> ready.matcher(printed()).find())) {
            return true;
        }
        Matcher address = ready.matcher(printed());
        assertThat(address.find()).as(printed()).isTrue();
        console = address.group(1);
        return false;
    }

    private Json call(String path, String body) throws Exception {
        HttpResponse<String> answer = http.send(
                HttpRequest.newBuilder(URI.create(console + "api/v1/" + path))
                        .method(body.isEmpty() ? "GET" : "POST", HttpRequest.BodyPublishers.ofString(body))
                        .headers("Authorization", "Bearer " + token, "Content-Type", "application/json")
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(answer.statusCode()).as(answer.body()).isLessThan(300);
        return Json.parse(answer.body());
    }
}
