package dev.portolan.protocol.encode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.protocol.SitemapFiles;
import dev.portolan.protocol.Sitemaps;
import dev.portolan.protocol.entry.Alternate;
import dev.portolan.protocol.entry.ChangeFrequency;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.Image;
import dev.portolan.protocol.entry.Limits;
import dev.portolan.protocol.entry.News;
import dev.portolan.protocol.entry.Video;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TimeZone;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

class WritingTest {
    private static final String SITE = "https://example.com";

    @TempDir
    Path out;

    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private final WriteOptions options = WriteOptions.of(SITE).withWarnings(warnings::add);

    @Test
    void writesSortedAndMergedEntriesInAnyLocaleAndZone() throws IOException {
        Locale locale = Locale.getDefault();
        TimeZone zone = TimeZone.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR-u-nu-arab"));
        TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Kiritimati"));
        try {
            Sitemaps.write(
                    out,
                    SITE,
                    List.of(
                            Entry.of(SITE + "/café?a=1&b=2")
                                    .withLastmod(Instant.parse("2025-03-04T10:30:00.5Z"))
                                    .withPriority(0.85),
                            Entry.of(SITE).withLastmod(LocalDate.of(2025, 3, 4)).withPriority(1.0),
                            Entry.of(SITE + "/caf%C3%A9?a=1&b=2")
                                    .withChangefreq(ChangeFrequency.DAILY)
                                    .withPriority(0.1)));
        } finally {
            Locale.setDefault(locale);
            TimeZone.setDefault(zone);
        }
        assertThat(out.resolve("sitemap.xml")).hasContent("""
                <?xml version="1.0" encoding="UTF-8"?>
                <!-- Written by Portolan -->
                <urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
                <url><loc>https://example.com/</loc><lastmod>2025-03-04</lastmod><priority>1.0</priority></url>
                <url><loc>https://example.com/caf%C3%A9?a=1&amp;b=2</loc><lastmod>2025-03-04T10:30:00Z</lastmod>\
                <changefreq>daily</changefreq><priority>0.85</priority></url>
                </urlset>
                """);
    }

    @ParameterizedTest
    @CsvSource({
        "2024,2024-01-01",
        "2024-05,2024-05-01",
        "2024-05-01T10:20+02:00,2024-05-01T10:20:00+02:00",
        "1969-12-31T23:59:59.999-09:30,1969-12-31T23:59:59-09:30",
        "2024-05-01T10:20:30,",
        "2024-02-30,",
        "2024-05-01Z,",
        "2024-05-01T24:00:00Z,",
        "2024-05-01T10:20:30+0200,",
        "0000-01-01,",
        "2024-5-1,"
    })
    void datesAreReadInSixFormsAndWrittenInTwo(String given, String written) {
        assertThat(W3cDate.tryParse(given).map(W3cDate::toString)).isEqualTo(Optional.ofNullable(written));
    }

    @Test
    void textStaysTextAndAControlCharacterIsDroppedWithAWarning() throws IOException {
        Video video = Video.builder(Url.parse(SITE + "/t.jpg"), "a\0b 🚀 <&>", "d")
                .content(Url.parse(SITE + "/v.mp4"))
                .build();
        Sitemaps.write(
                out,
                options,
                List.of(Entry.of(SITE)
                        .withVideos(List.of(video))
                        .withImages(List.of(Image.of(SITE + "/p.jpg?w=1&h=2")))));

        Element entry = SitemapFiles.entries(out).get(0);
        assertThat(SitemapFiles.text(entry, "title")).isEqualTo("ab 🚀 <&>");
        assertThat(SitemapFiles.text(entry, "image")).isEqualTo(SITE + "/p.jpg?w=1&h=2");
        assertThat(warnings).singleElement().asString().contains("control characters");
    }

    @Test
    void anyEntriesPassTheSchemas() throws Exception {
        Random random = new Random(2);
        List<Entry> entries =
                IntStream.range(0, 600).mapToObj(i -> wildEntry(random, i)).toList();
        Sitemaps.write(out, options.withMaxBytes(200_000).withGzip(true), entries);

        assertThat(SitemapFiles.urls(out)).hasSize(600);
        SitemapFiles.assertPassesSchemas(out);
    }

    private static Entry wildEntry(Random random, int id) {
        List<String> pieces = List.of(
                "a", "é", "🚀", "&", "<", "'", "\"", "\0", "\uD800", "\uFFFF", " ", "%", "[", "?", "]]>", "de", "tv");
        IntFunction<String> text = most -> random.ints(random.nextInt(most), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());
        Supplier<Url> url = () -> Url.parse(SITE + "/" + id + "/" + text.apply(12));
        Supplier<W3cDate> date = () -> W3cDate.of(Instant.ofEpochSecond(random.nextInt())
                .atOffset(ZoneOffset.ofTotalSeconds(random.nextInt(-72, 73) * 900)));
        Video video = Video.builder(url.get(), text.apply(200), text.apply(3000))
                .content(url.get())
                .player(url.get())
                .duration(random.nextInt(-10, 40_000))
                .rating(random.nextDouble(-1, 6) / (random.nextBoolean() ? 1 : 1e9))
                .viewCount(random.nextLong())
                .expires(date.get())
                .published(date.get())
                .tags(Collections.nCopies(random.nextInt(40), text.apply(5)))
                .countries(new Video.Restriction(true, List.of(text.apply(2), "fr")))
                .platforms(new Video.Restriction(false, List.of(text.apply(2))))
                .uploader(text.apply(400), url.get())
                .familyFriendly(true)
                .requiresSubscription(false)
                .live(false)
                .build();
        return new Entry(
                url.get(),
                date.get(),
                List.of(ChangeFrequency.values()).get(random.nextInt(7)),
                random.nextDouble() / (id + 1),
                List.of(new Image(url.get())),
                List.of(video),
                new News(text.apply(9), random.nextBoolean() ? "en-GB" : text.apply(2), date.get(), text.apply(9)),
                List.of(new Alternate(text.apply(2), url.get())));
    }

    @Test
    void entriesMergeTheSameInAnyOrder() {
        Random random = new Random(3);
        for (int round = 0; round < 50; round++) {
            List<Entry> same = new ArrayList<>(IntStream.range(0, 4)
                    .mapToObj(i -> wildEntry(random, i).withLoc(Url.parse(SITE)))
                    .toList());
            Optional<Entry> merged = same.stream().reduce(Entry::merge);
            Collections.shuffle(same, random);
            assertThat(same.stream().reduce(Entry::merge)).isEqualTo(merged);
        }
    }

    @Test
    void oneFileIsEnoughUpToEachLimitAndNotPastIt() throws IOException {
        Sitemaps.write(out, options, pages(0, 50_000));
        int bytes = (int) Files.size(out.resolve("sitemap.xml"));
        assertThat(Sitemaps.write(out, options.withMaxBytes(bytes), pages(0, 50_000)))
                .hasSize(1);
        assertThat(Sitemaps.write(out, options.withMaxBytes(bytes - 1), pages(0, 50_000)))
                .hasSize(3);
        assertThat(Sitemaps.write(out, options, pages(0, 50_001))).hasSize(3);
    }

    @Test
    void longUrlsSplitByBytesBeforeTheyReachTheCount() throws IOException {
        Iterable<Entry> entries = IntStream.range(0, 30_000)
                .mapToObj(i -> Entry.of(SITE + "/" + "x".repeat(2000) + i))
                .toList();
        assertThat(Sitemaps.write(out, options.withMaxBytes(Limits.MAX_BYTES), entries))
                .hasSizeGreaterThan(2)
                .allSatisfy(file -> assertThat(file.bytes()).isLessThanOrEqualTo(Limits.MAX_BYTES));
    }

    @Test
    void theIndexNamesItsPartsWhereTheyAreServed() throws IOException {
        Sitemaps.write(out, options.withGzip(true).withLocation(Url.parse(SITE + "/maps/sitemap.xml")), pages(0, 3));
        assertThat(SitemapFiles.text(SitemapFiles.parse(out.resolve("sitemap.xml")), "loc"))
                .matches("https://example.com/maps/sitemap-\\w{12}\\.xml\\.gz");
    }

    @Test
    void aFileHoldsAtMostAThousandArticles() throws IOException {
        News news = new News("Daily", "en", W3cDate.parse("2026-01-01"), "Title");
        Sitemaps.write(
                out,
                options,
                pages(0, 1001).stream().map(entry -> entry.withNews(news)).toList());
        assertThat(SitemapFiles.parts(out)).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://example.com/d/a",
                "https://www.example.com/d/a",
                "https://example.com:8/d/a",
                "https://example.com/docs"
            })
    void refusesAUrlOutOfScope(String url) {
        assertThatThrownBy(() -> Sitemaps.write(out, SITE + "/d", List.of(Entry.of(url))))
                .hasMessageContaining("cannot list " + url);
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void refusesAnEmptySitemapAndLeavesNoFolder() {
        assertThatThrownBy(() -> Sitemaps.write(out.resolve("a/b"), SITE, List.of()))
                .hasMessageContaining("at least one");
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void aHundredNeighboursOfAMillionRewriteAtMostThreeParts() throws IOException {
        Map<String, String> before = partDigests(i -> true);
        Random random = new Random(4);
        for (int round = 0; round < 4; round++) {
            int from = random.nextInt(999_000);
            Map<String, String> after = partDigests(i -> i < from || i >= from + 100);
            // Seen from either side, this is a removal and an addition.
            assertThat(after.entrySet().stream()
                            .filter(part -> !before.entrySet().contains(part)))
                    .hasSizeBetween(1, 3);
            assertThat(before.entrySet().stream()
                            .filter(part -> !after.entrySet().contains(part)))
                    .hasSizeBetween(1, 3);
        }
    }

    private Map<String, String> partDigests(IntPredicate present) throws IOException {
        Map<String, String> digests = new ConcurrentHashMap<>();
        try (SitemapWriter writer = new SitemapWriter(
                options, (name, content) -> digests.put(name, content.length + ":" + Arrays.hashCode(content)))) {
            for (int i = 0; i < 1_000_000; i++) {
                if (present.test(i)) {
                    writer.add(Entry.of(SITE + "/p/" + (1_000_000 + i)));
                }
            }
            writer.finish();
        }
        digests.remove("sitemap.xml");
        return digests;
    }

    private static List<Entry> pages(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(i -> Entry.of(SITE + "/p/" + i))
                .toList();
    }
}
