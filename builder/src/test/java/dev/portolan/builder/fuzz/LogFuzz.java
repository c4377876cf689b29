package dev.portolan.builder.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.source.logs.ParsedLines;
import dev.portolan.builder.source.visits.Hit;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** The lines of an access log. */
public final class LogFuzz {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US)
            .withZone(ZoneOffset.ofHoursMinutes(-3, -30));

    private LogFuzz() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        for (Hit hit : ParsedLines.of(data)) {
            assertThat(hit.status()).isBetween(0, 999);
            assertThat(hit.target().isEmpty() || hit.target().startsWith("/")).isTrue();
            // Whatever a visitor puts into a request or an agent, a server's escaping keeps it in its field.
            String agent = escape(requireNonNullElse(hit.userAgent(), "") + hit.address());
            String line = String.format(
                    Locale.ROOT,
                    "203.0.113.9 - - [%s] \"POST /%s HTTP/1.1\" %03d 5 \"%s\" \"%s\"",
                    TIME.format(Instant.ofEpochSecond(hit.second())),
                    escape(hit.target()),
                    hit.status(),
                    escape(hit.method()),
                    agent);
            assertThat(ParsedLines.of(line.getBytes(UTF_8)))
                    .extracting(again -> List.of(again.second(), again.status(), again.method(), again.address()))
                    .containsExactly(List.of(hit.second(), hit.status(), "POST", "203.0.113.9"));
        }
    }

    private static String escape(String text) {
        return text.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", "\\n")
                .replace("\r", "\\r");
    }
}
