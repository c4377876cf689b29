package dev.portolan.builder.page;

import dev.portolan.protocol.entry.News;
import dev.portolan.protocol.entry.Video;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.url.Url;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws dates, offers, videos and news from a page's meta tags, microdata and JSON-LD. */
final class Metadata {
    private static final List<String> OFFER_PROPERTIES =
            List.of("price", "lowPrice", "highPrice", "priceCurrency", "availability");
    private static final List<String> OFFER_TAGS =
            List.of("product:price:amount", "og:price:amount", "product:availability", "og:availability");

    /** A {@code video} element: its file, its poster and its title, as written. */
    record VideoTag(String source, String poster, String title) {}

    private final Links links;
    private final Map<String, String> tags = new HashMap<>();
    private final List<JsonLd> objects = new ArrayList<>();
    private final List<String> microdataOffers = new ArrayList<>();
    private final List<VideoTag> videoTags = new ArrayList<>();
    private final Set<Url> videoAddresses = new HashSet<>();

    Metadata(Links links) {
        this.links = links;
    }

    void addTag(String name, String content) {
        tags.putIfAbsent(name.strip().toLowerCase(Locale.ROOT), content);
    }

    void addJsonLd(String script) {
        objects.addAll(JsonLd.parse(script));
    }

    void addMicrodata(String property, String value) {
        if (OFFER_PROPERTIES.contains(property)) {
            microdataOffers.add(property + value);
        }
    }

    void addVideo(VideoTag video) {
        videoTags.add(video);
    }

    /** Returns the content of the first of these meta tags that the page has, or "". */
    String tag(String... names) {
        for (String name : names) {
            String content = Text.fold(tags.getOrDefault(name, ""));
            if (!content.isEmpty()) {
                return content;
            }
        }
        return "";
    }

    Optional<W3cDate> modified() {
        return objects.stream()
                .filter(object -> !object.isA("WebSite")
                        && !object.isA("Comment")
                        && !object.isA("Organization")
                        && !object.isA("Object"))
                .flatMap(object -> PageDates.parsePast(object.text("dateModified")).stream())
                .max(Comparator.naturalOrder())
                .or(() -> date(tag("article:modified_time")));
    }

    /** Returns prices and availability as texts that change when they do. */
    List<String> offers() {
        List<String> offers = new ArrayList<>(microdataOffers);
        OFFER_TAGS.stream().filter(tags::containsKey).forEach(name -> offers.add(name + tag(name)));
        objects.stream()
                .flatMap(JsonLd::withParts)
                .forEach(object -> OFFER_PROPERTIES.stream()
                        .filter(object.properties()::containsKey)
                        .forEach(property -> offers.add(property + object.text(property))));
        return offers;
    }

    Optional<News> news(Url page, String headline, String language) {
        Optional<JsonLd> article = objects.stream()
                .filter(object -> object.isA("Article") || object.isA("BlogPosting"))
                .findFirst();
        UnaryOperator<String> stated =
                property -> article.map(object -> object.text(property)).orElse("");
        return date(first(stated.apply("datePublished"), tag("article:published_time")))
                .map(published -> new News(
                        first(stated.apply("publisher"), tag("og:site_name", "application-name"), page.host()),
                        first(stated.apply("inLanguage"), language, tag("og:locale"), "en"),
                        published,
                        first(stated.apply("headline"), tag("og:title"), headline)));
    }

    /** Returns each video once, from the richest account of it. One without a picture is useless to search engines. */
    List<Video> videos(String pageTitle) {
        if (objects.isEmpty()
                && videoTags.isEmpty()
                && tag("og:video", "og:video:url", "og:video:secure_url").isEmpty()) {
            return List.of();
        }
        List<Video> videos = new ArrayList<>();
        objects.stream()
                .flatMap(JsonLd::withParts)
                .filter(object -> object.isA("VideoObject"))
                .forEach(object -> video(
                                first(object.text("thumbnailUrl"), object.text("thumbnail")),
                                first(object.text("name"), pageTitle),
                                object.text("description"),
                                object.text("contentUrl"),
                                object.text("embedUrl"))
                        .ifPresent(video -> addNew(
                                video.duration(seconds(object.text("duration")))
                                        .published(
                                                date(object.text("uploadDate")).orElse(null))
                                        .expires(date(object.text("expires")).orElse(null)),
                                videos)));
        for (VideoTag tag : videoTags) {
            video(tag.poster(), first(tag.title(), pageTitle), "", tag.source(), "")
                    .ifPresent(video -> addNew(video, videos));
        }
        String shared = tag("og:video:secure_url", "og:video:url", "og:video");
        boolean file = tag("og:video:type").startsWith("video/")
                || shared.matches("(?i).*\\.(mp4|webm|mov|m4v|ogv|m3u8)(\\?.*)?");
        video("", first(tag("og:title"), pageTitle), "", file ? shared : "", file ? "" : shared)
                .ifPresent(video -> addNew(video, videos));
        return videos;
    }

    private Optional<Video.Builder> video(
            String thumbnail, String title, String description, String content, String player) {
        Optional<Url> file = links.resolve(content);
        Optional<Url> embed = links.resolve(player);
        return links.resolve(first(thumbnail, tag("og:image")))
                .filter(picture -> file.isPresent() || embed.isPresent())
                .map(picture -> Video.builder(
                                picture, title, first(description, tag("og:description", "description"), title))
                        .content(file.orElse(null))
                        .player(embed.orElse(null)));
    }

    private void addNew(Video.Builder builder, List<Video> videos) {
        Video video = builder.build();
        Url address = video.content() != null ? video.content() : video.player();
        if (!videoAddresses.contains(address)) {
            Stream.of(video.content(), video.player()).filter(Objects::nonNull).forEach(videoAddresses::add);
            videos.add(video);
        }
    }

    private static @Nullable Integer seconds(String isoDuration) {
        try {
            return (int) Math.min(Integer.MAX_VALUE, Duration.parse(isoDuration).toSeconds());
        } catch (DateTimeParseException e) {
            return null;
        }
    }

    private static Optional<W3cDate> date(String text) {
        return text.isEmpty() ? Optional.empty() : PageDates.parsePast(text);
    }

    static String first(String... candidates) {
        for (String candidate : candidates) {
            if (!candidate.isBlank()) {
                return candidate;
            }
        }
        return "";
    }
}
