package dev.portolan.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.TestSite;
import dev.portolan.builder.rows.Json;
import dev.portolan.builder.rows.JsonValues;
import dev.portolan.console.store.Keys;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;

/** A user's HTTP client, with a session for pages and a token for the API. Either may be "". */
record Client(int port, String session, String token) {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();

    HttpResponse<String> get(String path, String... headers) {
        return send("GET", path, "", headers);
    }

    /** Posts a form with its token; fields come as names and values in turn. */
    HttpResponse<String> post(String path, String... fields) {
        StringBuilder body = new StringBuilder("_token=" + Keys.digest("form " + session));
        for (int i = 0; i < fields.length; i += 2) {
            body.append('&').append(fields[i]).append('=').append(URLEncoder.encode(fields[i + 1], UTF_8));
        }
        return send("POST", path, body.toString(), "Content-Type", "application/x-www-form-urlencoded");
    }

    Json read(String path) {
        return ok(get("/api/v1" + path));
    }

    Json call(String path, Map<String, ?> body) {
        return ok(send("POST", "/api/v1" + path, JsonValues.toText(body), "Content-Type", "application/json"));
    }

    Json upload(String path, String name, String content) {
        return ok(send(
                "POST",
                "/api/v1" + path,
                "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"" + name + "\"\r\n\r\n" + content
                        + "\r\n--b--\r\n",
                "Content-Type",
                "multipart/form-data; boundary=b"));
    }

    /** Waits until a job of the site, or of the tools, has ended. */
    Json await(String owner, Json job) {
        for (int tries = 0; tries < 2000; tries++) {
            Json now = read(owner + "/jobs/" + job.get("id").text());
            if (!now.get("state").text().matches("queued|running")) {
                return now;
            }
            TestSite.pause(30);
        }
        throw new AssertionError("the job did not end");
    }

    private static Json ok(HttpResponse<String> response) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return Json.parse(response.body());
    }

    HttpResponse<String> send(String method, String path, String body, String... headers) {
        return send(method, path, body, HttpResponse.BodyHandlers.ofString(), headers);
    }

    <T> HttpResponse<T> send(
            String method, String path, String body, HttpResponse.BodyHandler<T> reader, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        if (!session.isEmpty()) {
            request.header("Cookie", "portolan=" + session);
        }
        if (!token.isEmpty()) {
            request.header("Authorization", "Bearer " + token);
        }
        try {
            return HTTP.send((headers.length == 0 ? request : request.headers(headers)).build(), reader);
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
