package dev.portolan.protocol.entry;

import dev.portolan.protocol.url.InvalidUrlException;
import dev.portolan.protocol.url.Url;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One page in a sitemap. Start with {@link #of} and add what is known: {@code Entry.of(url).withLastmod(day)}.
 *
 * @param loc the page's address
 * @param lastmod when its content last changed
 * @param changefreq how often it is likely to change
 * @param priority its weight within the site, from 0.0 to 1.0; kept to four decimals
 * @param images the images on it
 * @param videos the videos on it
 * @param news what it is as a news article
 * @param alternates its versions in other languages
 */
public record Entry(
        Url loc,
        @Nullable W3cDate lastmod,
        @Nullable ChangeFrequency changefreq,
        @Nullable Double priority,
        List<Image> images,
        List<Video> videos,
        @Nullable News news,
        List<Alternate> alternates) {

    /** A priority is a whole number of these parts of 1. */
    public static final int PRIORITY_STEPS = 10_000;

    /**
     * Copies the lists and rounds the priority.
     *
     * @throws IllegalArgumentException if the priority is not from 0.0 to 1.0
     */
    public Entry {
        if (priority != null) {
            if (!(priority >= 0 && priority <= 1)) {
                throw new IllegalArgumentException("priority " + priority + " of " + loc + " is not from 0.0 to 1.0");
            }
            double rounded = (double) Math.round(priority * PRIORITY_STEPS) / PRIORITY_STEPS;
            if (Double.compare(rounded, priority) != 0) {
                priority = rounded;
            }
        }
        images = List.copyOf(images);
        videos = List.copyOf(videos);
        alternates = List.copyOf(alternates);
    }

    /**
     * Returns an entry with only its address.
     *
     * @throws InvalidUrlException if that is no absolute http or https address
     */
    public static Entry of(String loc) {
        return of(Url.parse(loc));
    }

    /** Returns an entry with only its address. */
    public static Entry of(Url loc) {
        return of(loc, null, null, null);
    }

    /** Returns an entry with the protocol's own fields and no extension. */
    public static Entry of(
            Url loc, @Nullable W3cDate lastmod, @Nullable ChangeFrequency changefreq, @Nullable Double priority) {
        return new Entry(loc, lastmod, changefreq, priority, List.of(), List.of(), null, List.of());
    }

    /** Returns a copy for another address. */
    public Entry withLoc(Url loc) {
        return new Entry(loc, lastmod, changefreq, priority, images, videos, news, alternates);
    }

    /** Returns a copy with this date of the last change, or with none for null. */
    public Entry withLastmod(@Nullable W3cDate lastmod) {
        return new Entry(loc, lastmod, changefreq, priority, images, videos, news, alternates);
    }

    /** Returns a copy that last changed on this day, which is written without a time; null is no date. */
    public Entry withLastmod(@Nullable LocalDate day) {
        return withLastmod(day == null ? null : W3cDate.of(day));
    }

    /** Returns a copy that last changed at this moment, which is written in UTC to the second; null is no date. */
    public Entry withLastmod(@Nullable Instant moment) {
        return withLastmod(moment == null ? null : W3cDate.of(moment));
    }

    /** Returns a copy with this frequency, or with none for null. */
    public Entry withChangefreq(@Nullable ChangeFrequency changefreq) {
        return new Entry(loc, lastmod, changefreq, priority, images, videos, news, alternates);
    }

    /**
     * Returns a copy with this priority, or with none for null.
     *
     * @throws IllegalArgumentException if it is not from 0.0 to 1.0
     */
    public Entry withPriority(@Nullable Double priority) {
        return new Entry(loc, lastmod, changefreq, priority, images, videos, news, alternates);
    }

    /** Returns a copy with these images in place of its own. The first {@link Image#MAX_PER_ENTRY} are written. */
    public Entry withImages(List<Image> images) {
        return new Entry(loc, lastmod, changefreq, priority, images, videos, news, alternates);
    }

    /** Returns a copy with these videos in place of its own. */
    public Entry withVideos(List<Video> videos) {
        return new Entry(loc, lastmod, changefreq, priority, images, videos, news, alternates);
    }

    /** Returns a copy that is this news article, or none for null. */
    public Entry withNews(@Nullable News news) {
        return new Entry(loc, lastmod, changefreq, priority, images, videos, news, alternates);
    }

    /** Returns a copy with these language versions in place of its own. */
    public Entry withAlternates(List<Alternate> alternates) {
        return new Entry(loc, lastmod, changefreq, priority, images, videos, news, alternates);
    }

    /** Tells whether the entry has images, videos, news or alternates. */
    public boolean hasExtensions() {
        return news != null || !images.isEmpty() || !videos.isEmpty() || !alternates.isEmpty();
    }

    /**
     * Merges two entries for one page: the newest lastmod, the most frequent changefreq, the highest priority, and the
     * extensions of both. Any number of entries merge to the same result in any order.
     */
    public Entry merge(Entry other) {
        if (!loc.equals(other.loc)) {
            throw new IllegalArgumentException("cannot merge " + loc + " with " + other.loc);
        }
        return new Entry(
                loc,
                greater(lastmod, other.lastmod, Comparator.<W3cDate>naturalOrder()),
                greater(changefreq, other.changefreq, Comparator.<ChangeFrequency>reverseOrder()),
                greater(priority, other.priority, Comparator.<Double>naturalOrder()),
                union(images, other.images),
                union(videos, other.videos),
                greater(news, other.news, Comparator.comparing(News::published).thenComparing(News::toString)),
                union(alternates, other.alternates));
    }

    private static <T> @Nullable T greater(@Nullable T a, @Nullable T b, Comparator<T> order) {
        return a == null || (b != null && order.compare(b, a) > 0) ? b : a;
    }

    private static <T> List<T> union(List<T> a, List<T> b) {
        if (a.isEmpty() && b.isEmpty()) {
            return a;
        }
        Map<String, T> sorted = new TreeMap<>();
        Stream.concat(a.stream(), b.stream()).forEach(item -> sorted.put(String.valueOf(item), item));
        return List.copyOf(sorted.values());
    }
}
