package dev.portolan.builder.source.logs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.input.Input;
import dev.portolan.builder.source.visits.Bot;
import dev.portolan.builder.source.visits.BotCheck;
import dev.portolan.builder.source.visits.DailyHit;
import dev.portolan.builder.source.visits.DailyHits;
import dev.portolan.builder.source.visits.Standing;
import dev.portolan.builder.source.visits.VisitRules;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.Needs;
import dev.portolan.protocol.url.Url;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccessLogsTest {
    static final String BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0";
    private static final String GOOGLEBOT = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)";
    private static final Url SITE = Url.parse("https://example.com/");

    @TempDir
    Path temp;

    private final List<String> warnings = new ArrayList<>();

    static String line(String address, String day, String target, int status, String agent) {
        return address + " - - [" + day + ":10:00:00 +0000] \"GET " + target + " HTTP/1.1\" " + status + " 512 \"-\" \""
                + agent + "\"\n";
    }

    private List<DailyHit> add(VisitRules rules, BotCheck check, byte[]... logs) throws IOException {
        try (SiteState state = SiteState.open(temp.resolve("state"))) {
            AccessLogs.add(
                    state,
                    SITE,
                    Stream.of(logs)
                            .map(log -> Input.of("access.log", new ByteArrayInputStream(log)))
                            .toList(),
                    rules,
                    check,
                    warnings::add);
            List<DailyHit> hits = new ArrayList<>();
            new DailyHits(state.database()).forEach(hits::add);
            return hits;
        }
    }

    private List<DailyHit> add(String... logs) throws IOException {
        return add(
                VisitRules.DEFAULTS,
                BotCheck.NONE,
                Stream.of(logs).map(log -> log.getBytes(UTF_8)).toArray(byte[][]::new));
    }

    private static long hitsOf(Bot bot, List<DailyHit> hits) {
        return hits.stream()
                .filter(hit -> hit.bot() == bot)
                .mapToLong(DailyHit::hits)
                .sum();
    }

    @Test
    void aRealLogGivesItsBotTotals_howeverItIsCutUpAndRepeated() throws IOException {
        List<String> lines = Files.readAllLines(Needs.data("logs/elastic/apache_logs.log"), ISO_8859_1);
        Random random = new Random(5);
        for (int i = 0; i < 4; i++) {
            int from = random.nextInt(7000);
            add(String.join("\n", lines.subList(from, from + 3000)));
        }
        warnings.clear();
        List<DailyHit> hits = add(String.join("\r\n", lines));

        assertThat(List.of(hitsOf(Bot.GOOGLEBOT, hits), hitsOf(Bot.MSNBOT, hits), hitsOf(Bot.BINGBOT, hits)))
                .containsExactly(542L, 118L, 58L);
        assertThat(warnings).singleElement().asString().contains("1 of 10,000 lines", "access.log:8899");
        assertThat(hits).noneMatch(hit -> hit.path().contains("?"));
        assertThat(add(String.join("\n", lines))).isEqualTo(hits);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "203.0.113.9 - - [04/Mar/2026:05:00:00 -0500] \"GET /caf\\xC3\\xA9?p=1 HTTP/1.1\" 200 5 \"-\" \"AGENT\"",
                "example.com:443 203.0.113.9 - ann lee [04/Mar/2026:10:00:00 +0000] \"GET /caf%c3%a9?p=1 HTTP/2.0\" 200 - \"a \\\"b\\\"\" \"AGENT\" 0.2",
                "10.0.0.1 - - [04/Mar/2026:10:00:00 +0000] \"GET /café?p=1 HTTP/1.1\" 200 5 \"-\" \"AGENT\" \"203.0.113.9, 10.0.0.7\"",
                "{\"time_iso8601\":\"2026-03-04T11:00:00+01:00\",\"remote_addr\":\"10.0.0.1\",\"http_x_forwarded_for\":\"203.0.113.9\",\"request\":\"GET /caf\\xC3\\xA9?p=1 HTTP/1.1\",\"status\":\"200\",\"http_user_agent\":\"AGENT\"}",
                "{\"ts\":1772618400.52,\"logger\":\"http.log.access\",\"request\":{\"remote_ip\":\"10.0.0.1\",\"client_ip\":\"203.0.113.9\",\"method\":\"GET\",\"host\":\"www.example.com\",\"uri\":\"/caf%C3%A9?p=1\",\"headers\":{\"User-Agent\":[\"AGENT\"]}},\"status\":200}",
                "#Fields: date time\n#Fields: date time s-ip cs-method cs-uri-stem cs-uri-query c-ip cs(User-Agent) sc-status\n2026-03-04 10:00:00 10.0.0.1 GET /café p=1 203.0.113.9 Mozilla/5.0+(compatible;+Googlebot/2.1) 200",
                "#Fields: date time x-edge-location c-ip cs-method cs(Host) cs-uri-stem sc-status cs(User-Agent) cs-uri-query x-host-header\n2026-03-04\t10:00:00\tLAX1\t203.0.113.9\tGET\td1.cloudfront.net\t/caf%25C3%25A9\t200\tMozilla/5.0%2520(compatible;%2520Googlebot/2.1)\tp=1\texample.com",
                "web-1  | 203.0.113.9 - - [04/Mar/2026:10:00:00 +0000] \"GET /café?p=1 HTTP/1.1\" 200 5 \"-\" \"AGENT\"",
                "web_1 | 2026-03-04T10:00:00.1Z 203.0.113.9 - - [04/Mar/2026:10:00:00 +0000] \"GET /café?p=1 HTTP/1.1\" 200 5 \"-\" \"AGENT\"",
                "2026-03-04T10:00:00.1Z stdout F 203.0.113.9 - - [04/Mar/2026:10:00:00 +0000] \"GET /café?p=1 HTTP/1.1\" 200 5 \"-\" \"AGENT\"",
                "Mar  4 10:00:00 web nginx[7]: 203.0.113.9 - - [04/Mar/2026:10:00:00 +0000] \"GET /café?p=1 HTTP/1.1\" 200 5 \"-\" \"AGENT\"",
                "/var/log/access.log.1:203.0.113.9 - - [04/Mar/2026:10:00:00 +0000] \"GET /café?p=1 HTTP/1.1\" 200 5 \"-\" \"AGENT\"",
                "\n\uFEFF203.0.113.9 - - [04/Mar/2026:10:00:00 +0000] \"GET /café?p=1 HTTP/1.1\" 200 5 \"-\" \"AGENT\"",
                "{\"log\":\"203.0.113.9 - - [04/Mar/2026:10:00:00 +0000] \\\"GET /café?p=1 HTTP/1.1\\\" 200 5 \\\"-\\\" \\\"AGENT\\\"\\n\",\"stream\":\"stdout\",\"time\":\"2026-03-05T00:00:00Z\"}",
                "[\n{\"time\":1772618400,\"ip\":\"203.0.113.9\",\"path\":\"/café?p=1\",\"status\":200.0,\"ua\":\"AGENT\",},\n]",
                "h2 2026-03-04T10:00:00.186641Z app/lb/5 203.0.113.9:2817 10.0.0.1:80 0.0 0.0 0.0 200 200 34 366 \"GET https://example.com:443/caf%C3%A9?p=1 HTTP/2.0\" \"AGENT\" - -"
            })
    void everyFormatGivesTheSameHit(String log) throws IOException {
        Instant time = Instant.parse("2026-03-04T10:00:00Z");
        List<DailyHit> hits = add(
                new VisitRules(3, Set.of("p")),
                (bot, address) -> address.equals("203.0.113.9") ? Standing.CONFIRMED : Standing.REFUTED,
                log.replace("AGENT", GOOGLEBOT).getBytes(UTF_8));

        assertThat(hits)
                .containsExactly(new DailyHit("/caf%C3%A9?p=1", Bot.GOOGLEBOT, Standing.CONFIRMED, 200, 1, time, time));
    }

    @Test
    void awsExampleLinesAreAllReadable() throws IOException {
        add(Files.readString(Needs.data("logs/aws/alb.log")), Files.readString(Needs.data("logs/aws/cloudfront.log")));

        assertThat(warnings).noneMatch(warning -> warning.contains("unreadable"));
    }

    @Test
    void equalLinesInOneFileAreSeveralHits_andAnotherServersLogAddsToThem() throws IOException {
        String one = line("203.0.113.1", "04/Mar/2026", "/a", 200, BROWSER);

        assertThat(add(one + one, one, line("203.0.113.2", "04/Mar/2026", "/a", 200, BROWSER)))
                .singleElement()
                .matches(hit -> hit.isVisit() && hit.hits() == 3);
    }

    @Test
    void countsGoSome400DaysBeforeTheNewestLine_andAWrongClockTakesNone() throws IOException {
        String old = line("203.0.113.1", "01/Jan/2020", "/old", 200, BROWSER);
        String kept = line("203.0.113.1", "04/Feb/2020", "/kept", 200, BROWSER);
        String wrong = line("203.0.113.1", "01/Jan/2400", "/wrong", 200, BROWSER);
        assertThat(add(old + kept + wrong)).hasSize(3);

        List<DailyHit> later = add(line("203.0.113.1", "10/Mar/2021", "/new", 200, BROWSER));
        assertThat(later).extracting(DailyHit::path).containsExactly("/kept", "/new", "/wrong");
        assertThat(add(old + kept)).isEqualTo(later);
    }

    @Test
    void readingAgainMovesAHitToItsCheckedStandingAndItsKeptQuery() throws IOException {
        String log = line("203.0.113.1", "04/Mar/2026", "/?p=7&key=hush", 404, GOOGLEBOT);
        assertThat(add(log)).singleElement().matches(hit -> hit.path().isEmpty() && hit.standing() == Standing.CLAIMED);

        add(new VisitRules(3, Set.of("p")), (bot, address) -> Standing.REFUTED, log.getBytes(UTF_8));

        assertThat(add(log))
                .singleElement()
                .matches(hit -> hit.path().equals("/?p=7") && hit.standing() == Standing.REFUTED && hit.hits() == 1);
    }

    @Test
    void aFileThatIsMostlyUnreadableOrCutShortAddsNothing() throws IOException {
        String good = line("203.0.113.1", "04/Mar/2026", "/a", 200, BROWSER);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(good.getBytes(UTF_8));
        }

        assertThatThrownBy(() -> add(good, good + "[error] one\n[error] two\n"))
                .hasMessageContaining("2 of 3 lines")
                .hasMessageContaining("access.log:2");
        assertThatThrownBy(() -> add(VisitRules.DEFAULTS, BotCheck.NONE, Arrays.copyOf(packed.toByteArray(), 40)))
                .hasMessageContaining("cut short");
        assertThat(add("")).isEmpty();
        assertThat(add(VisitRules.DEFAULTS, BotCheck.NONE, packed.toByteArray()))
                .hasSize(1);
    }

    @Test
    void noDamageToALineThrows() {
        Random random = new Random(7);
        String whole = "example.com "
                + line("203.0.113.1", "04/Mar/2026", "/a?b", 200, BROWSER).strip();
        int readable = 0;
        for (int i = 0; i < 20_000; i++) {
            StringBuilder text = new StringBuilder(whole);
            int at = random.nextInt(text.length());
            text.replace(
                    at,
                    at + random.nextInt(i % 2 == 0 ? 3 : 60),
                    List.of("", "\"", "\\", " ", "[", "] \"", ":").get(random.nextInt(7)));
            readable += new LineParser().parse(text.toString().trim()) == null ? 0 : 1;
        }
        assertThat(readable).isBetween(1000, 19_000);
    }
}
