package dev.portolan.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.rows.Json;
import dev.portolan.console.job.Job;
import dev.portolan.protocol.url.Url;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** A proved site whose beacon is on. */
abstract class BeaconFixture extends ConsoleFixture {
    static final String AGENT = "Mozilla/5.0 (X11; Linux x86_64; rv:130.0) Gecko/20100101 Firefox/130.0";

    Client ada;
    String site;
    String endpoint;

    @BeforeEach
    void turnOn() {
        ada = user("ada@example.com");
        site = provedSite(ada);
        ada.call(site + "/beacon", Map.of("on", true));
        endpoint = Url.parse(status().get("script").text().split("\"", -1)[1])
                .path()
                .replace(".js", "");
    }

    Json status() {
        console.services().beacons().save();
        return ada.read(site + "/beacon");
    }

    void qualify(String path) {
        IntStream.rangeClosed(1, 3).forEach(visitor -> hit("?c=" + URLEncoder.encode(web.url(path), UTF_8), visitor));
    }

    String hit(String query, int visitor, String... more) {
        String[] headers = Stream.concat(
                        Stream.of("User-Agent", AGENT, "X-Forwarded-For", "198.51.100." + visitor), Stream.of(more))
                .toArray(String[]::new);
        return outcome(visitor().send("POST", endpoint + query, "", headers));
    }

    static String outcome(HttpResponse<String> response) {
        return response.headers().firstValue("Portolan-Hit").orElseThrow();
    }

    /** Lets half a minute pass, and waits for the update that the schedule then queues. */
    void update() {
        console.services().beacons().save();
        ahead = ahead.plusSeconds(30);
        console.tick();
        Job job = console.services()
                .jobs()
                .last(Long.parseLong(site.substring(7)), Job.Kind.REFRESH)
                .orElseThrow();
        Json end = ada.await(site, Json.parse("{\"id\":\"" + job.id() + "\"}"));
        assertThat(end.get("state").text()).as(end.get("message").text()).isEqualTo("done");
    }

    String sitemap() {
        return ada.get("/api/v1" + site + "/files/sitemap.xml").body();
    }

    List<String> entries() {
        return Pattern.compile("(?s)<url>.*?</url>")
                .matcher(sitemap())
                .results()
                .map(MatchResult::group)
                .toList();
    }

    static Map<String, Double> priorities(String sitemap) {
        return Pattern.compile("(?s)<loc>http://[^/]+(.*?)</loc>.*?<priority>(.*?)<")
                .matcher(sitemap)
                .results()
                .collect(Collectors.toMap(found -> found.group(1), found -> Double.valueOf(found.group(2))));
    }
}
