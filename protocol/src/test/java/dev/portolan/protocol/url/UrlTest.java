package dev.portolan.protocol.url;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.protocol.Needs;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class UrlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            https://example.com/café | https://example.com/caf%C3%A9
            https://example.com/caf%c3%a9 | https://example.com/caf%C3%A9
            https://example.com/мир | https://example.com/%D0%BC%D0%B8%D1%80
            https://example.com/%FC | https://example.com/%FC
            https://example.com/100% | https://example.com/100%25
            https://example.com/%7Ea%2Fb | https://example.com/~a%2Fb
            https://example.com/a b?q=[1] x | https://example.com/a%20b?q=%5B1%5D%20x
            HTTPS://EXAMPLE.com:443 | https://example.com/
            http://example.com:8080/a/./b/../%2e%2E/c? | http://example.com:8080/c
            https://user:secret@example.com/#top | https://example.com/
            https://bücher.example.com/ | https://xn--bcher-kva.example.com/
            https://faß.de/ | https://xn--fa-hia.de/
            https://例え。テスト/ | https://xn--r8jz45g.xn--zckzah/
            https://example.com/docs\\a.html | https://example.com/docs/a.html
            http://[0:0:0:0:0:0:0:1]:80/ | http://[::1]/
            http://0x7f.1/ | http://127.0.0.1/
            """)
    void hasOneNormalForm(String given, String normal) {
        assertThat(Url.parse(given)).hasToString(normal);
        assertThat(Url.parse(normal)).hasToString(normal);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/a", "example.com/a", "ftp://example.com/", "https://", "https://a b/", "http://a:x/"})
    void refusesWhatIsNoWebAddress(String given) {
        assertThat(Url.tryParse(given)).isEmpty();
    }

    @Test
    void takes2047CharactersAndNoMore() {
        String longest = "https://example.com/" + "a".repeat(2027);
        assertThat(Url.parse(longest).toString()).hasSize(2047);
        assertThatThrownBy(() -> Url.parse(longest + "a")).hasMessageContaining("too long");
    }

    @Test
    void anErrorNeverQuotesAPassword() {
        assertThatThrownBy(() -> Url.parse("https://me:hunter2@bad host/"))
                .message()
                .doesNotContain("hunter2");
    }

    @Test
    void aBasePathIsNotAppliedTwice() {
        assertThat(Url.parse("https://example.com/manual/").resolve("/manual/start"))
                .hasToString("https://example.com/manual/start");
    }

    @Test
    void anyResultIsIdempotentAndLegalByRfc3986() {
        List<String> pieces = List.of(
                "/", "/", ".", "..", "%", "2e", "2F", "%4", "1", "?", "#", "\\", " ", "é", "🚀", "\uD800", "a", ":",
                "@", "[", "\t", "http:", "//", "İ", "-");
        Url base = Url.parse("https://example.com/a/b?c");
        Random random = new Random(1);
        for (int i = 0; i < 50_000; i++) {
            String text = random.ints(random.nextInt(9), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            base.tryResolve(text).ifPresent(url -> {
                assertThat(Url.parse(url.toString())).as(text).isEqualTo(url);
                // The fragment forces the long way through the parser.
                assertThat(Url.parse(url + "#x")).as(text).isEqualTo(url);
                assertThat(URI.create(url.toString()).toASCIIString()).isEqualTo(url.toString());
            });
        }
    }

    @Test
    void resolvesAsBrowsersDo() {
        int compared = 0;
        List<String> differing = new ArrayList<>();
        for (JsonNode test : JsonMapper.shared().readTree(Needs.data("url/urltestdata.json"))) {
            Optional<Url> base = Url.tryParse(test.path("base").asString(""));
            String input = test.path("input").asString("");
            if (!test.isObject() || (base.isEmpty() && test.hasNonNull("base"))) {
                continue;
            }
            Optional<Url> ours = base.isPresent() ? base.get().tryResolve(input) : Url.tryParse(input);
            // The browser's answer goes through our normal form, which encodes more and refuses unroutable hosts.
            // An apostrophe is legal in a query, so we leave it as it is, where browsers encode it.
            Optional<Url> theirs =
                    Url.tryParse(test.path("href").asString("").replace(input.contains("'") ? "%27" : "'", "'"));
            boolean sameHost = ours.map(
                            url -> url.host().equals(test.path("hostname").asString("")))
                    .orElse(true);
            if (!ours.equals(theirs) || !sameHost) {
                differing.add(input + " gave " + ours + ", not " + theirs);
            }
            compared++;
        }
        assertThat(differing).isEmpty();
        assertThat(compared).isGreaterThan(600);
    }
}
