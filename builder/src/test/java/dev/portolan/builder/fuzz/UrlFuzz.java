package dev.portolan.builder.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.address.Parameters;
import dev.portolan.protocol.url.Url;
import java.net.URI;
import java.util.Optional;

/** A base and a reference, with a line feed between them. */
public final class UrlFuzz {
    private static final Url BASE = Url.parse("https://example.com/a/b?c");

    private UrlFuzz() {}

    public static void fuzzerTestOneInput(byte[] data) {
        String[] lines = new String(data, UTF_8).split("\n", 2);
        Optional<Url> first = Url.tryParse(lines[0]);
        first.ifPresent(UrlFuzz::isNormal);
        first.orElse(BASE).tryResolve(lines[lines.length - 1]).ifPresent(UrlFuzz::isNormal);
    }

    private static void isNormal(Url url) {
        String text = url.toString();
        assertThat(Url.parse(text)).isEqualTo(url);
        // Padding takes the text past the quick test for a normal form.
        assertThat(BASE.resolve(" " + text + "#")).isEqualTo(url);
        assertThat(text.length()).isLessThanOrEqualTo(Url.MAX_LENGTH);
        URI strict = URI.create(text);
        assertThat(strict.toASCIIString()).isEqualTo(text);
        assertThat(strict.getScheme() + "://" + strict.getRawAuthority()).isEqualTo(url.origin());
        assertThat(strict.getRawAuthority()).startsWith(url.host()).doesNotContain("@");
        assertThat(strict.getRawPath()).isEqualTo(url.path()).doesNotContain("/./", "/../");
        assertThat(requireNonNullElse(strict.getRawQuery(), "")).isEqualTo(url.query());
        assertThat(url.isUnder(url.folder())).isTrue();
        Url bare = Parameters.strip(url);
        assertThat(Parameters.strip(bare)).isEqualTo(bare);
        assertThat(bare.origin()).isEqualTo(url.origin());
    }
}
