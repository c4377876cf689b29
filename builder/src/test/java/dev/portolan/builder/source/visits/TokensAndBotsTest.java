package dev.portolan.builder.source.visits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.rows.JsonValues;
import dev.portolan.protocol.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TokensAndBotsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "/d/123e4567-e89b-12d3-a456-426614174000",
                "/reset/abc123",
                "/u/ann@example.com/",
                "/t/eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.x",
                "/s/aB3dE9xZ1q",
                "/invite/QwErTy",
                "/k/qzxwvtrplkjhgfds"
            })
    void secrets(String path) {
        assertThat(Tokens.areIn(path)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/",
                "/blog/2026/12/31/top-10-ways-to-win-in-2027.html",
                "/api/ConcurrentLinkedQueue.html",
                "/p/iphone-15-pro-256gb",
                "/post/1234567",
                "/share/your-story",
                "/internationalization",
                "/%D0%BC%D0%B8%D1%80%D0%BC%D0%B8%D1%80",
                "/@ann",
                "/files/xdotool-2.20110530.1/"
            })
    void names(String path) {
        assertThat(Tokens.areIn(path)).isFalse();
    }

    @Test
    void nearlyAllRandomTokensAreCaught() {
        Random random = new Random(1);
        int missed = 0;
        for (int i = 0; i < 4000; i++) {
            byte[] secret = new byte[16 + random.nextInt(17)];
            random.nextBytes(secret);
            missed += Tokens.areIn("/x/"
                            + (i % 2 == 0
                                    ? HexFormat.of().formatHex(secret)
                                    : Base64.getUrlEncoder().encodeToString(secret)))
                    ? 0
                    : 1;
        }
        assertThat(missed).isLessThan(12);
    }

    @Test
    void nearlyAllKnownCrawlersAreBots() throws IOException {
        List<?> crawlers = (List<?>) JsonValues.parse(Files.readString(Needs.data("bots/crawler-user-agents.json")));
        List<String> agents = crawlers.stream()
                .flatMap(crawler -> ((List<?>) ((Map<?, ?>) crawler).get("instances")).stream())
                .map(String::valueOf)
                .toList();

        assertThat(agents.stream().filter(agent -> Bot.of(agent).isEmpty()).count())
                .isLessThan(agents.size() / 12);
        assertThat(
                        Bot.of(
                                "Mozilla/5.0 (Linux; Android 10; CUBOT X30) AppleWebKit/537.36 Chrome/120.0 Mobile Safari/537.36"))
                .isEmpty();
    }
}
