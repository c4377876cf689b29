package dev.portolan.protocol.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.RandomEntries;
import dev.portolan.protocol.Sitemaps;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.source.SitemapSource;
import dev.portolan.protocol.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void whateverWeWriteReadsBackEqualAndChecksClean(int seed) throws IOException {
        List<Entry> entries = new RandomEntries(seed).next(seed * seed * 5);
        WriteOptions options =
                WriteOptions.of("https://example.com").withGzip(seed % 2 == 0).withMaxUrls(40);
        Sitemaps.write(folder, options, entries);
        Path sitemap = folder.resolve("sitemap.xml");

        try (Stream<Entry> read = Sitemaps.read(sitemap)) {
            assertThat(read).containsExactlyElementsOf(entries);
        }
        try (CheckReport report = SitemapChecker.of(SitemapSource.file(sitemap))
                .location(options.sitemapUrl())
                .clock(RandomEntries.CLOCK)
                .check()) {
            assertThat(report.findings()).isEmpty();
            assertThat(report.urls()).isEqualTo(entries.size());
        }
    }
}
