package dev.portolan.builder.source.beacon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.url.Url;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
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

        try (BeaconStore store = new BeaconStore(folder, SITE, NOW)) {
            save(store, Stream.of(hit("/real", "a"), hit("/real", "b")));
            save(store, IntStream.range(0, BeaconStore.MAX_CANDIDATES).mapToObj(i -> hit("/made-up/" + i, "x")));
            try (BeaconView view = store.view()) {
                assertThat(view.count(false)).isEqualTo(BeaconStore.MAX_CANDIDATES);
                assertThat(view.hits(Outcome.TOO_MANY_PAGES)).isEqualTo(1);
            }
        }
        try (BeaconStore store = new BeaconStore(folder, SITE, Clock.offset(NOW, Duration.ofDays(2)))) {
            save(store, Stream.of(hit("/new", "a"), hit("/real", "c")));
            assertThat(store.takeDue().all()).containsExactly("/real");
            assertThat(store.takeDue().all()).isEmpty();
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

    @Test
    void batchesGrowWhileFetchesConfirmThemAndFallBackOnceTheyDoNot() {
        try (BeaconStore store = new BeaconStore(folder, SITE, NOW)) {
            save(store, IntStream.range(0, 12_000).mapToObj(i -> hit("/p/" + i / 3, "client " + i % 3)));
            List<Integer> sizes = new ArrayList<>();
            for (boolean real : List.of(true, true, false, false)) {
                BeaconStore.Batch batch = store.takeDue();
                sizes.add(batch.qualified().size());
                store.settle(
                        batch,
                        batch.all()
                                .filter(path -> real)
                                .map(path -> new BeaconStore.Change(path, true, false))
                                .toList());
                assertThat(store.isBehind()).isEqualTo(real);
            }
            assertThat(sizes).containsExactly(50, 400, 3200, 50);
        }
    }
}
