package dev.portolan.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.TestSite;
import dev.portolan.builder.rows.Json;
import dev.portolan.cli.ConsoleData;
import dev.portolan.cli.Run;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeCommandTest {
    @TempDir
    Path folder;

    private final HttpClient http =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    private Process process;
    private String url;
    private String token;

    @AfterEach
    void stop() {
        if (process != null) {
            process.destroyForcibly();
        }
    }

    @Test
    void refusesPrivateHostsByDefaultOutlivesAKillAndStopsCleanly() throws Exception {
        Path data = folder.resolve("data");
        token = ConsoleData.withAdministrator(data);
        try (TestSite site = new TestSite()) {
            CompletableFuture<Boolean> reached = new CompletableFuture<>();
            CompletableFuture<TestSite.Reply> release = new CompletableFuture<>();
            site.page("/", "/slow")
                    .page("/slow")
                    .override(hit -> hit.path().equals("/slow") && reached.complete(true) ? release.join() : null);
            String crawl = "{\"url\": \"" + site.url("/") + "\"}";

            serve("--data", data);
            assertThat(await(call("api/v1/tools/crawl", crawl))).contains("private address");
            assertThat(Run.of("serve", "--data", data, "--port", 0).err()).contains("another console is running");
            assertThat(Run.of("serve", "reset-password", "ada@example.com", "--data", data)
                            .out())
                    .startsWith(url + "join/");
            assertThat(Run.of("serve", "--data", data, "backup", folder.resolve("copy"))
                            .status())
                    .isZero();
            assertThat(Run.of("serve", "backup", folder.resolve("copy"), "--data", data)
                            .status())
                    .isEqualTo(2);
            process.toHandle().destroy();
            assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                    .contains("has stopped");

            serve("--data", folder.resolve("copy"), "--allow-private-hosts");
            Json job = call("api/v1/tools/crawl", crawl);
            reached.get(60, TimeUnit.SECONDS);
            process.destroyForcibly().waitFor();
            release.complete(null);
            serve("--data", folder.resolve("copy"), "--allow-private-hosts");
            assertThat(await(job)).startsWith("Listed 2 URLs");
        }
    }

    @Test
    void leavesAFolderOfOtherFilesAlone() throws IOException {
        Files.writeString(folder.resolve("index.html"), "");
        assertThat(Run.of("serve", "--data", folder).err()).contains("holds other files");
    }

    private void serve(Object... options) throws Exception {
        process = Run.process(
                        List.of("-XX:TieredStopAtLevel=1"),
                        Stream.concat(Stream.of("serve", "--port", 0), Stream.of(options))
                                .toArray())
                .redirectErrorStream(true)
                .start();
        String line = process.inputReader(UTF_8).readLine();
        assertThat(line).startsWith("The console is at http://127.0.0.1:");
        url = line.substring(line.indexOf("http"));
        assertThat(call("healthz", "").get("status").text()).isEqualTo("ok");
    }

    private Json call(String path, String body) throws Exception {
        return Json.parse(http.send(
                        HttpRequest.newBuilder(URI.create(url + path))
                                .method(body.isEmpty() ? "GET" : "POST", HttpRequest.BodyPublishers.ofString(body))
                                .headers("Authorization", "Bearer " + token, "Content-Type", "application/json")
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .body());
    }

    private String await(Json queued) throws Exception {
        Json job = queued;
        while (job.get("state").text().matches("queued|running")) {
            TestSite.pause(50);
            job = call("api/v1/tools/jobs/" + queued.get("id").text(), "");
        }
        return job.get("message").text();
    }
}
