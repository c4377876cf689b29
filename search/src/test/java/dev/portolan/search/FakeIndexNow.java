package dev.portolan.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** IndexNow as its documentation has it: it fetches the key file, and holds each address to the key's folder. */
public final class FakeIndexNow extends FakeService {
    private final Queue<List<String>> accepted = new ConcurrentLinkedQueue<>();

    public Url endpoint() {
        return url("/indexnow");
    }

    /** Returns the addresses of each accepted request, and forgets them. */
    public List<List<String>> takeBatches() {
        return Stream.generate(accepted::poll).takeWhile(Objects::nonNull).toList();
    }

    /** Returns the paths of all accepted addresses, and forgets them. */
    public List<String> takePaths() {
        return takeBatches().stream()
                .flatMap(List::stream)
                .map(url -> URI.create(url).getRawPath())
                .toList();
    }

    @Override
    protected Answer answer(Call call) throws IOException {
        assertThat(call.method() + " " + call.path()).isEqualTo("POST /indexnow");
        Map<?, ?> json = call.json();
        List<String> urls =
                ((List<?>) json.get("urlList")).stream().map(String.class::cast).toList();
        URI location = URI.create((String) json.get("keyLocation"));
        String folder = location.resolve(".").toString();
        assertThat(json).hasSize(4);
        assertThat((String) json.get("key")).matches("[A-Za-z0-9-]{8,128}");
        assertThat(location.getHost()).isEqualTo(json.get("host")).isIn("127.0.0.1", "localhost");
        assertThat(urls).hasSizeBetween(1, 10_000).allMatch(url -> url.startsWith(folder));
        try (InputStream in =
                location.toURL().openConnection(java.net.Proxy.NO_PROXY).getInputStream()) {
            assertThat(new String(in.readAllBytes(), UTF_8).strip()).isEqualTo(json.get("key"));
        }
        accepted.add(urls);
        return Answer.of(calls.size() == 1 ? 202 : 200, "");
    }
}
