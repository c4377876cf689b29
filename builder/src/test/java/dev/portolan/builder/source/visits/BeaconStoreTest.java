package dev.portolan.builder.source.visits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.url.Url;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BeaconStoreTest {
    private static final Url SITE = Url.parse("https://example.com/");
    private static final Clock NOW = Clock.fixed(Instant.parse("2026-03-01T12:00:00Z"), ZoneOffset.UTC);

    @TempDir
    Path folder;

    @Test
    void aFloodIsBoundedAndPushesOutNoRealPage() {
        Path file = folder.resolve("beacon.db");
        try (BeaconStore store = new BeaconStore(file, SITE, NOW)) {
            save(store, Stream.of(hit("/real", "a"), hit("/real", "b")));
            save(store, IntStream.range(0, BeaconStore.MAX_CANDIDATES).mapToObj(i -> hit("/made-up/" + i, "x")));
            try (BeaconView view = store.view()) {
                assertThat(view.count(false)).isEqualTo(BeaconStore.MAX_CANDIDATES);
                assertThat(view.hits(Outcome.TOO_MANY_PAGES)).isEqualTo(1);
            }
        }
        try (BeaconStore store = new BeaconStore(file, SITE, Clock.offset(NOW, Duration.ofDays(2)))) {
            save(store, Stream.of(hit("/new", "a"), hit("/real", "c")));
            assertThat(store.takeDue()).containsExactly("/real");
            assertThat(store.takeDue()).isEmpty();
            try (BeaconView view = store.view()) {
                assertThat(view.pages(false, 10))
                        .extracting(page -> page.url().path())
                        .containsExactly("/real", "/new");
            }
        }
    }

    private static BeaconHit hit(String path, String client) {
        return new BeaconHit(Outcome.COUNTED, path, client);
    }

    private static void save(BeaconStore store, Stream<BeaconHit> hits) {
        store.save(hits.toList(), Map.of(), client -> true);
    }
}
