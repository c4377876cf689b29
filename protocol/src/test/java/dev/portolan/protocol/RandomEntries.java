package dev.portolan.protocol;

import dev.portolan.protocol.entry.Alternate;
import dev.portolan.protocol.entry.ChangeFrequency;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.Image;
import dev.portolan.protocol.entry.News;
import dev.portolan.protocol.entry.Video;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.url.Url;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Seeded entries that use every field, with awkward text, and that break no rule of a sitemap. */
public final class RandomEntries {
    /** The time at which the news is fresh and no date is in the future. */
    public static final Clock CLOCK = Clock.fixed(Instant.parse("2026-06-15T12:00:00Z"), ZoneOffset.UTC);

    private static final List<String> PIECES = List.of(
            "a", "Zq", "é", "мир", "🚀", "&", "<b>", "\"", "'", "=1+1", ",", ";", "]]>", "=“x”>", "%", "\uFFFD");

    private final Random random;
    private int serial;

    public RandomEntries(long seed) {
        random = new Random(seed);
    }

    /** Returns at least this many distinct entries, sorted. Translations come in pairs that link both ways. */
    public List<Entry> next(int count) {
        List<Entry> entries = new ArrayList<>();
        while (entries.size() < count) {
            Entry entry = entry();
            if (random.nextInt(5) == 0) {
                Entry german = entry();
                List<Alternate> both = List.of(new Alternate("en", entry.loc()), new Alternate("de-CH", german.loc()));
                entries.add(german.withAlternates(both));
                entry = entry.withAlternates(both);
            }
            entries.add(entry);
        }
        entries.sort(Comparator.comparing(Entry::loc));
        return entries;
    }

    private Entry entry() {
        return new Entry(
                url(),
                maybe(this::date),
                maybe(() -> List.of(ChangeFrequency.values()).get(random.nextInt(7))),
                maybe(() -> random.nextBoolean() ? random.nextInt(11) / 10.0 : random.nextDouble()),
                some(() -> new Image(url())),
                some(this::video),
                random.nextInt(8) == 0 ? new News(text(), "en", W3cDate.of(CLOCK.instant()), text()) : null,
                List.of());
    }

    private Video video() {
        return Video.builder(url(), text(), text())
                .content(url())
                .player(maybe(this::url))
                .duration(maybe(() -> 1 + random.nextInt(Video.MAX_DURATION)))
                .expires(maybe(() -> W3cDate.parse("2031-01-01")))
                .rating(maybe(() -> random.nextInt(51) / 10.0))
                .viewCount(maybe(() -> random.nextLong() >>> 1))
                .published(maybe(this::date))
                .tags(some(this::text))
                .familyFriendly(maybe(random::nextBoolean))
                .countries(maybe(() -> new Video.Restriction(random.nextBoolean(), List.of("US", "CA"))))
                .requiresSubscription(maybe(random::nextBoolean))
                .uploader(text(), maybe(this::url))
                .platforms(maybe(() -> new Video.Restriction(random.nextBoolean(), List.of("web", "tv"))))
                .live(maybe(random::nextBoolean))
                .build();
    }

    private Url url() {
        return Url.parse("https://example.com/" + pieces("") + "/" + serial++
                + (random.nextBoolean() ? "" : "?q=" + pieces("&")));
    }

    private W3cDate date() {
        Instant moment = CLOCK.instant().minusSeconds(86_400 + random.nextInt(900_000_000));
        return random.nextBoolean()
                ? W3cDate.of(LocalDate.ofInstant(moment, ZoneOffset.UTC))
                : W3cDate.of(moment.atOffset(ZoneOffset.ofTotalSeconds(900 * (random.nextInt(97) - 48))));
    }

    private String text() {
        return pieces(List.of("", " ", "\n", "\r\n", "\t").get(random.nextInt(5)));
    }

    private String pieces(String between) {
        return random.ints(1 + random.nextInt(4), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining(between));
    }

    private <T> @Nullable T maybe(Supplier<T> value) {
        return random.nextBoolean() ? value.get() : null;
    }

    private <T> List<T> some(Supplier<T> value) {
        return Stream.generate(value).limit(Math.max(0, random.nextInt(6) - 3)).toList();
    }
}
