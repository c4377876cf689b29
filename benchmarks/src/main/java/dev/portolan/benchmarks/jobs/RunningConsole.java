package dev.portolan.benchmarks.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.benchmarks.race.Bench;
import dev.portolan.benchmarks.race.Contender;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code portolan serve} in a process of its own, and its administrator. */
final class RunningConsole implements AutoCloseable {
    private static final String ADDRESS = "http://127.0.0.1:8081";

    private final HttpClient browser =
            HttpClient.newBuilder().cookieHandler(new CookieManager()).build();
    private final Path log;
    private final Process process;
    private String token = "";

    RunningConsole(Bench bench) throws IOException {
        Path home = bench.emptyFolder("console");
        log = home.resolve(Contender.OUTPUT);
        process = bench.portolan(
                        "serve",
                        "--data",
                        "data",
                        "--port",
                        URI.create(ADDRESS).getPort(),
                        "--trusted-proxy",
                        "127.0.0.1",
                        "--allow-private-hosts")
                .start(home);
    }

    /** Waits for the console's link, makes the first account, and takes an API token. */
    void signUp() throws IOException, InterruptedException {
        while (process.isAlive() && !Files.readString(log).contains("/join/")) {
            Thread.sleep(100);
        }
        String join = find("(/join/[\\w-]+)", Files.readString(log));
        submit(join, join, "email=admin%40example.com&password=a+long+enough+password");
        token = find("TOKEN.*?>([\\w-]{30,})<", submit("/account", "/account/tokens", "name=benchmark"));
    }

    String api(String path) throws IOException, InterruptedException {
        return send(apiRequest(path));
    }

    String api(String path, String field, String value) throws IOException, InterruptedException {
        return post(apiRequest(path), field + "=" + URLEncoder.encode(value, UTF_8));
    }

    /** Returns the pattern's first group. */
    String find(String regex, String text) throws IOException {
        Matcher match = Pattern.compile(regex, Pattern.DOTALL).matcher(text);
        if (!match.find()) {
            throw new IOException("the console's answer lacks " + regex + "; see " + log + "\n" + text);
        }
        return match.group(1);
    }

    private HttpRequest.Builder apiRequest(String path) {
        return request("/api/v1" + path).header("Authorization", "Bearer " + token);
    }

    private String submit(String page, String action, String fields) throws IOException, InterruptedException {
        return post(
                request(action), fields + "&_token=" + find("name=\"_token\" value=\"(.*?)\"", send(request(page))));
    }

    private String post(HttpRequest.Builder request, String form) throws IOException, InterruptedException {
        return send(request.header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form)));
    }

    private static HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(ADDRESS + path)).version(HttpClient.Version.HTTP_1_1);
    }

    private String send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return browser.send(request.build(), HttpResponse.BodyHandlers.ofString())
                .body();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
