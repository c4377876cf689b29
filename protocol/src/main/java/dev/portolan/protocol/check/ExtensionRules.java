package dev.portolan.protocol.check;

import dev.portolan.protocol.entry.Alternate;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.Image;
import dev.portolan.protocol.entry.News;
import dev.portolan.protocol.entry.Video;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.read.scan.Faults;
import dev.portolan.protocol.read.scan.Node;
import dev.portolan.protocol.url.Url;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Google's rules for the images, videos, news and alternates in one file. */
final class ExtensionRules {
    private static final Pattern PAGE_NAME = Pattern.compile("(?i).*\\.(?:html?|xhtml)");
    /** Codes of countries that people take for those of their languages. */
    private static final Map<String, String> MISTAKEN = Map.of(
            "jp", "ja", "cn", "zh", "cz", "cs", "dk", "da", "gr", "el", "ua", "uk", "us", "en-US", "gb", "en-GB");

    private final Faults faults;
    private final Clock clock;
    private int articles;

    ExtensionRules(Faults faults, Clock clock) {
        this.faults = faults;
        this.clock = clock;
    }

    void check(Node url, Entry entry) {
        atMost(Image.MAX_PER_ENTRY, url.children("image:image"), Code.TOO_MANY_IMAGES);
        url.children("video:video").forEach(video -> video(video, entry.loc()));
        url.children("news:news").forEach(this::news);
        alternates(url, entry);
    }

    void future(Node node, W3cDate date) {
        // A bare day has begun somewhere 14 hours before it does in UTC, and the site's zone is unknown.
        long slack = date.hasTime() ? 300 : 14 * 3600;
        if (date.toInstant().getEpochSecond() - slack > clock.millis() / 1000) {
            faults.add(
                    Code.FUTURE_DATE,
                    node,
                    node.tag() + " " + date + " is in the future; write when it really happened");
        }
    }

    private void atMost(int most, List<Node> nodes, Code code) {
        if (nodes.size() > most) {
            Node extra = nodes.get(most);
            faults.add(
                    code,
                    extra,
                    "there are " + Finding.count(nodes.size()) + " of " + extra.tag() + " here; keep at most "
                            + Finding.count(most));
        }
    }

    private void video(Node video, Url page) {
        length(video.child("video:title"), Video.MAX_TITLE, Code.SCHEMA_VALUE);
        length(video.child("video:description"), Video.MAX_DESCRIPTION, Code.INVALID_VALUE);
        length(video.child("video:uploader"), Video.MAX_UPLOADER, Code.INVALID_VALUE);
        atMost(Video.MAX_TAGS, video.children("video:tag"), Code.REPEATED_ELEMENT);
        Node content = video.child("video:content_loc");
        location(video.child("video:player_loc"), page);
        Url file = location(content, page);
        if (content != null && file != null && PAGE_NAME.matcher(file.path()).matches()) {
            faults.add(
                    Code.VIDEO_IS_PAGE,
                    content,
                    file + " looks like a page, not a media file; name the file, or use <video:player_loc>");
        }
        withDate(video.child("video:publication_date"), this::future);
        withDate(video.child("video:expiration_date"), (node, date) -> {
            if (isOlder(date, Duration.ZERO)) {
                faults.add(
                        Code.VIDEO_EXPIRED, node, "this video expired on " + date + "; remove it, or correct the date");
            }
        });
    }

    /** Returns the address of a video's file or player, unless it is unusable or is the page's own. */
    private @Nullable Url location(@Nullable Node node, Url page) {
        Url url = node == null ? null : Url.tryParse(node.value()).orElse(null);
        if (node != null && page.equals(url)) {
            faults.add(
                    Code.VIDEO_LOCATION,
                    node,
                    node.tag() + " is the page's own URL; name the media file or its player");
            return null;
        }
        return url;
    }

    private void length(@Nullable Node node, int most, Code code) {
        int length =
                node == null ? 0 : node.text().codePointCount(0, node.text().length());
        if (node != null && length > most) {
            faults.add(
                    code,
                    node,
                    node.tag() + " has " + Finding.count(length) + " characters; shorten it to " + Finding.count(most));
        }
    }

    private void news(Node news) {
        if (++articles == News.MAX_PER_FILE + 1) {
            faults.add(Code.TOO_MANY_NEWS, news, "the file has more than 1,000 news articles; split it");
        }
        Node publication = news.child("news:publication");
        Node language = publication == null ? null : publication.child("news:language");
        if (language != null && !language.value().isEmpty() && !News.isValidLanguage(language.text())) {
            faults.add(
                    News.isValidLanguage(language.value()) ? Code.SCHEMA_VALUE : Code.INVALID_VALUE,
                    language,
                    "<news:language> " + Finding.quote(language.text()) + " is not allowed; write "
                            + News.languageOf(language.value()).orElse("an ISO 639 code like en, or zh-cn or zh-tw"));
        }
        withDate(news.child("news:publication_date"), (node, date) -> {
            future(node, date);
            if (isOlder(date, News.MAX_AGE)) {
                faults.add(
                        Code.NEWS_TOO_OLD,
                        node,
                        "this article of " + date + " is over two days old; remove its <news:news>");
            }
        });
    }

    /** A bare day counts until it has ended everywhere. */
    private boolean isOlder(W3cDate date, Duration age) {
        Duration slack = Duration.ofHours(date.hasTime() ? 0 : 36);
        return date.toInstant().plus(age).plus(slack).isBefore(clock.instant());
    }

    private static void withDate(@Nullable Node node, BiConsumer<Node, W3cDate> rule) {
        if (node != null) {
            W3cDate.tryParse(node.value()).ifPresent(date -> rule.accept(node, date));
        }
    }

    private void alternates(Node url, Entry entry) {
        for (Node link : url.children("xhtml:link")) {
            String code = link.attributes().get("hreflang");
            if (code != null && !Alternate.isValidHreflang(code)) {
                faults.add(
                        Code.INVALID_HREFLANG,
                        link,
                        "hreflang " + Finding.quote(code) + " is not accepted; write " + meant(code));
            }
        }
        Map<String, Url> byLanguage = new HashMap<>();
        boolean self = entry.alternates().isEmpty();
        for (Alternate alternate : entry.alternates()) {
            self |= alternate.href().equals(entry.loc());
            Url other = byLanguage.putIfAbsent(alternate.hreflang().toLowerCase(Locale.ROOT), alternate.href());
            if (other != null && !other.equals(alternate.href())) {
                faults.add(
                        Code.HREFLANG_CONFLICT,
                        url,
                        "hreflang " + Finding.quote(alternate.hreflang()) + " names both " + other + " and "
                                + alternate.href() + "; keep one");
            }
        }
        if (!self) {
            faults.add(
                    Code.HREFLANG_NO_SELF,
                    url,
                    entry.loc() + " is not among its own alternates; add an <xhtml:link> to it");
        }
    }

    private static String meant(String code) {
        String guess = code.strip().replace('_', '-').replaceFirst("(?i)-uk$", "-GB");
        guess = MISTAKEN.getOrDefault(guess.toLowerCase(Locale.ROOT), guess);
        return Alternate.isValidHreflang(guess)
                ? guess
                : "an ISO 639-1 language with an optional ISO 3166-1 region, like en or en-GB, or x-default";
    }
}
