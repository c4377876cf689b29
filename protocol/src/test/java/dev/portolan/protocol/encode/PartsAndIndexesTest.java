package dev.portolan.protocol.encode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.Limits;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.WriteOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PartsAndIndexesTest {
    private static final WriteOptions OPTIONS = WriteOptions.of("https://example.com");

    private static List<String> fill(WriteOptions options, List<Entry> entries) throws IOException {
        List<Part> parts = new ArrayList<>();
        PartCutter cutter = PartCutter.filling(options, parts::add);
        for (Entry entry : entries) {
            cutter.add(entry);
        }
        parts.add(cutter.finish());
        return parts.stream()
                .map(part -> new String(part.xml().toArray(), UTF_8))
                .toList();
    }

    private static List<String> indexes(String location, int parts) {
        IndexWriter writer = new IndexWriter(Url.parse(location));
        IntStream.range(0, parts).forEach(i -> writer.add(new IndexWriter.Child(i + ".xml", null)));
        return writer.finish().stream().map(index -> new String(index, UTF_8)).toList();
    }

    private static long count(String xml, String element) {
        return xml.lines().filter(line -> line.startsWith("<" + element + ">")).count();
    }

    @Test
    void fillsEveryPartButTheLast() throws IOException {
        List<Entry> entries = IntStream.range(100, 350)
                .mapToObj(i -> Entry.of("https://example.com/" + i))
                .toList();

        assertThat(fill(OPTIONS.withMaxUrls(100), entries))
                .map(part -> count(part, "url"))
                .containsExactly(100L, 100L, 50L);
        List<String> bySize = fill(OPTIONS.withMaxBytes(2000), entries);
        assertThat(bySize.subList(0, bySize.size() - 1))
                .isNotEmpty()
                .allSatisfy(part -> assertThat(part).hasSizeBetween(1955, 2000));
    }

    @Test
    void startsAnotherIndexPastFiftyThousandParts() {
        assertThat(indexes("https://example.com/", 50_000)).hasSize(1);
        assertThat(indexes("https://example.com/", 50_001))
                .map(index -> count(index, "sitemap"))
                .containsExactly(50_000L, 1L);
    }

    @Test
    void startsAnotherIndexAtTheByteLimit() {
        List<String> indexes = indexes("https://example.com/" + "a".repeat(1990) + "/", 26_000);

        assertThat(indexes).hasSize(2);
        assertThat(indexes.get(0).length()).isBetween(Limits.MAX_BYTES - 2100, Limits.MAX_BYTES);
        assertThat(count(indexes.get(0), "sitemap") + count(indexes.get(1), "sitemap"))
                .isEqualTo(26_000);
    }
}
