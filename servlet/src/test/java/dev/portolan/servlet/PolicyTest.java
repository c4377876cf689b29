package dev.portolan.servlet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.portolan.protocol.publish.RecentSizes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                           | false
            gzip                         | true
            GZip ; Q=0.001               | true
            x-gzip                       | true
            deflate, br,,gzip            | true
            br                           | false
            gzip;q=0                     | false
            gzip;q=0.000, *              | false
            *                            | true
            *;q=0                        | false
            *;q=0, gzip;q=0.1            | true
            *;q=0.5, gzip;q=0.4          | false
            *, identity;q=0              | true
            gzip;q=0.5, identity         | false
            gzip;q=0.5, identity;q=0.5   | true
            gzip;q=high                  | false
            notgzip                      | false
            """)
    void rfc9110_acceptEncoding(String header, boolean gzip) {
        assertThat(AcceptEncoding.prefersGzip(header)).isEqualTo(gzip);
    }

    @ParameterizedTest
    @CsvSource({"2,0,0", "3,0,12", "600,0,2400", "0,1,5", "0,3,20", "60,1,240", "600,1,900", "0,9,900", "0,100000,900"})
    void theSupplierRests(int workSeconds, int failures, int restSeconds) {
        assertThat(Rest.after(Duration.ofSeconds(workSeconds), failures)).hasSeconds(restSeconds);
    }

    @Test
    void aSizeCountsForSevenHoursOfGenerations() {
        RecentSizes sizes = RecentSizes.NONE.with(100, Instant.EPOCH);
        for (int hour = 1; hour <= 7; hour++) {
            assertThat(sizes.objectionTo(60)).contains("would shrink from 100 URLs to 60, by over 30%");
            sizes = sizes.with(80, Instant.EPOCH.plus(Duration.ofHours(hour)));
        }
        assertThat(sizes.objectionTo(60)).isEmpty();
        assertThat(sizes.objectionTo(50)).contains("would shrink from 80 URLs to 50, by over 30%");
    }

    @Test
    void replacedPartsTakeBoundedRoomAndTheOldestGoFirst(@TempDir Path folder) throws IOException {
        List<Content> made = new ArrayList<>();
        Version version = Version.NONE;
        for (int i = 0; i < 6; i++) {
            made.add(Content.of(new byte[9 << 20], null, folder));
            Version previous = version;
            version = previous.next(Map.of("part" + i, made.get(i)), Instant.EPOCH, RecentSizes.NONE, Instant.EPOCH);
            previous.release();
        }
        assertThat(version.files().keySet()).containsExactly("part5", "part4", "part3", "part2");

        version.release();
        assertThat(made).noneMatch(Content::hold);
    }

    @Test
    void wrongOptionsAreRefusedAtOnce() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SitemapFilter.of("shop.example", entries -> {}))
                .withMessageContaining("'shop.example'");
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> SitemapFilter.builder(Shop.BASE, entries -> {}).cacheFor(Duration.ZERO))
                .withMessageContaining("cacheFor must be more than zero");
    }
}
