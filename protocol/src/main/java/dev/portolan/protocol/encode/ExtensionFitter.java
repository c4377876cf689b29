package dev.portolan.protocol.encode;

import dev.portolan.protocol.entry.Alternate;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.Image;
import dev.portolan.protocol.entry.News;
import dev.portolan.protocol.entry.Video;
import dev.portolan.protocol.url.Url;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes an entry's extensions fit their schemas and Google's limits. A page is never lost for a bad extension: what is
 * too long is cut and what is wrong is dropped, each with a warning.
 */
public final class ExtensionFitter {
    private static final Pattern COUNTRY = Pattern.compile("[A-Z]{2}");
    private static final Pattern PLATFORM = Pattern.compile("web|mobile|tv");

    private final Url page;
    private final Consumer<String> warnings;

    private ExtensionFitter(Url page, Consumer<String> warnings) {
        this.page = page;
        this.warnings = warnings;
    }

    /** Returns the entry as it will be written. */
    public static Entry fit(Entry entry, Consumer<String> warnings) {
        if (!entry.hasExtensions()) {
            return entry;
        }
        ExtensionFitter fitter = new ExtensionFitter(entry.loc(), warnings);
        return entry.withImages(fitter.first(Image.MAX_PER_ENTRY, entry.images(), "images"))
                .withVideos(entry.videos().stream()
                        .filter(fitter::isComplete)
                        .map(fitter::fit)
                        .toList())
                .withNews(entry.news() == null ? null : fitter.fit(entry.news()))
                .withAlternates(
                        entry.alternates().stream().filter(fitter::isValid).toList());
    }

    private boolean isValid(Alternate link) {
        return check(
                Alternate.isValidHreflang(link.hreflang()),
                () -> "dropped hreflang '" + link.hreflang()
                        + "'; write a language and an optional region, as in en or en-GB");
    }

    private @Nullable News fit(News news) {
        Optional<String> language = News.languageOf(news.language());
        boolean complete = language.isPresent() && hasText(news.publication()) && hasText(news.title());
        return check(
                        complete,
                        () -> "dropped its news block, which needs a publication, a title and an ISO 639 language")
                ? new News(news.publication(), language.orElseThrow(), news.published(), news.title())
                : null;
    }

    private boolean isComplete(Video video) {
        boolean located = elsewhere(video.content()) != null || elsewhere(video.player()) != null;
        return check(
                located && hasText(video.title()) && hasText(video.description()),
                () ->
                        "dropped a video, which needs a title, a description, and a file or player other than the page itself");
    }

    private Video fit(Video video) {
        return Video.builder(
                        video.thumbnail(),
                        cut(video.title(), Video.MAX_TITLE, "title"),
                        cut(video.description(), Video.MAX_DESCRIPTION, "description"))
                .content(elsewhere(video.content()))
                .player(elsewhere(video.player()))
                .duration(within(video.duration(), 1, Video.MAX_DURATION, "duration"))
                .expires(video.expires())
                .rating(within(video.rating(), 0, 5, "rating"))
                .viewCount(within(video.viewCount(), 0, Long.MAX_VALUE, "view count"))
                .published(video.published())
                .tags(first(Video.MAX_TAGS, video.tags(), "video tags"))
                .familyFriendly(video.familyFriendly())
                .countries(fit(video.countries(), value -> value.toUpperCase(Locale.ROOT), COUNTRY))
                .requiresSubscription(video.requiresSubscription())
                .uploader(
                        video.uploader() == null ? null : cut(video.uploader(), Video.MAX_UPLOADER, "uploader"),
                        video.uploaderInfo())
                .platforms(fit(video.platforms(), value -> value.toLowerCase(Locale.ROOT), PLATFORM))
                .live(video.live())
                .build();
    }

    private Video.@Nullable Restriction fit(
            Video.@Nullable Restriction restriction, UnaryOperator<String> letterCase, Pattern valid) {
        if (restriction == null) {
            return null;
        }
        List<String> values = restriction.values().stream()
                .map(letterCase)
                .filter(value -> check(
                        valid.matcher(value).matches(), () -> "dropped '" + value + "' from a video's restrictions"))
                .toList();
        return values.isEmpty() ? null : new Video.Restriction(restriction.allow(), values);
    }

    private @Nullable Url elsewhere(@Nullable Url url) {
        return page.equals(url) ? null : url;
    }

    private <N extends Number> @Nullable N within(@Nullable N number, long least, long most, String name) {
        return number == null
                        || check(
                                number.doubleValue() >= (double) least && number.doubleValue() <= (double) most,
                                () -> "dropped a video's " + name + " of " + number + ", which is out of range")
                ? number
                : null;
    }

    /** Counts UTF-16 units, which satisfies validators that count characters as well as those that do not. */
    private String cut(String text, int most, String name) {
        if (check(text.length() <= most, () -> "cut a video's " + name + " to " + most + " characters")) {
            return text;
        }
        return text.substring(0, Character.isLowSurrogate(text.charAt(most)) ? most - 1 : most)
                .stripTrailing();
    }

    private <T> List<T> first(int most, List<T> items, String name) {
        return check(items.size() <= most, () -> "kept the first " + most + " of " + items.size() + " " + name)
                ? items
                : items.subList(0, most);
    }

    private static boolean hasText(String text) {
        return text.codePoints().anyMatch(c -> Xml.isLegal(c) && !Character.isWhitespace(c));
    }

    private boolean check(boolean fine, Supplier<String> otherwise) {
        if (!fine) {
            warnings.accept(page + ": " + otherwise.get());
        }
        return fine;
    }
}
