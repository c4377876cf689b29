package dev.portolan.protocol.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.protocol.entry.Alternate;
import dev.portolan.protocol.entry.ChangeFrequency;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.Image;
import dev.portolan.protocol.entry.News;
import dev.portolan.protocol.entry.Video;
import dev.portolan.protocol.sort.ByteWriter;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes one {@code url} element a line, its children in the order that the schemas demand. */
final class EntryEncoder {
    private static final byte[] URL_START = bytes("<url><loc>");
    private static final byte[] LOC_END = bytes("</loc>");
    private static final byte[] LASTMOD_START = bytes("<lastmod>");
    private static final byte[] LASTMOD_END = bytes("</lastmod>");
    private static final byte[] URL_END = bytes("</url>\n");

    private final Map<ChangeFrequency, byte[]> frequencies = new EnumMap<>(ChangeFrequency.class);
    private final byte[][] priorities = new byte[Entry.PRIORITY_STEPS + 1][];
    private final Xml xml;
    private final Consumer<String> warnings;

    EntryEncoder(ByteWriter out, Consumer<String> warnings) {
        this.xml = new Xml(out);
        this.warnings = warnings;
    }

    void write(Entry entry) {
        xml.raw(URL_START).url(entry.loc()).raw(LOC_END);
        if (entry.lastmod() != null) {
            xml.raw(LASTMOD_START).date(entry.lastmod()).raw(LASTMOD_END);
        }
        if (entry.changefreq() != null) {
            xml.raw(frequencies.computeIfAbsent(
                    entry.changefreq(), word -> bytes("<changefreq>" + word + "</changefreq>")));
        }
        if (entry.priority() != null) {
            int step = (int) Math.round(entry.priority() * Entry.PRIORITY_STEPS);
            if (priorities[step] == null) {
                priorities[step] = bytes("<priority>" + decimal(entry.priority()) + "</priority>");
            }
            xml.raw(priorities[step]);
        }
        if (entry.hasExtensions()) {
            writeExtensions(entry);
        }
        xml.raw(URL_END);
    }

    private void writeExtensions(Entry entry) {
        for (Alternate link : entry.alternates()) {
            xml.raw("<xhtml:link rel=\"alternate\" hreflang=\"")
                    .raw(link.hreflang())
                    .raw("\" href=\"")
                    .url(link.href())
                    .raw("\"/>");
        }
        for (Image image : entry.images()) {
            xml.raw("<image:image><image:loc>").url(image.loc()).raw("</image:loc></image:image>");
        }
        entry.videos().forEach(this::writeVideo);
        News news = entry.news();
        if (news != null) {
            xml.raw("<news:news><news:publication>")
                    .element("news:name", news.publication())
                    .element("news:language", news.language())
                    .raw("</news:publication>")
                    .element("news:publication_date", news.published())
                    .element("news:title", news.title())
                    .raw("</news:news>");
        }
        if (xml.takeDroppedCharacters()) {
            warnings.accept(entry.loc() + ": dropped control characters that XML cannot hold");
        }
    }

    private void writeVideo(Video video) {
        xml.raw("<video:video>")
                .element("video:thumbnail_loc", video.thumbnail())
                .element("video:title", video.title())
                .element("video:description", video.description())
                .element("video:content_loc", video.content())
                .element("video:player_loc", video.player())
                .element("video:duration", video.duration())
                .element("video:expiration_date", video.expires())
                .element("video:rating", video.rating() == null ? null : decimal(video.rating()))
                .element("video:view_count", video.viewCount())
                .element("video:publication_date", video.published());
        video.tags().forEach(tag -> xml.element("video:tag", tag));
        writeYesNo("video:family_friendly", video.familyFriendly());
        writeRestriction("video:restriction", video.countries());
        writeYesNo("video:requires_subscription", video.requiresSubscription());
        if (video.uploader() != null) {
            xml.raw("<video:uploader");
            if (video.uploaderInfo() != null) {
                xml.raw(" info=\"").url(video.uploaderInfo()).raw("\"");
            }
            xml.raw(">").text(video.uploader()).raw("</video:uploader>");
        }
        writeRestriction("video:platform", video.platforms());
        writeYesNo("video:live", video.live());
        xml.raw("</video:video>");
    }

    private void writeYesNo(String name, @Nullable Boolean value) {
        xml.element(name, value == null ? null : value ? "yes" : "no");
    }

    private void writeRestriction(String name, Video.@Nullable Restriction restriction) {
        if (restriction != null) {
            xml.raw("<" + name + " relationship=\"" + (restriction.allow() ? "allow" : "deny") + "\">")
                    .text(String.join(" ", restriction.values()))
                    .raw("</" + name + ">");
        }
    }

    /** Never an exponent, never a locale's comma, always a decimal place, and no more digits than schemas must take. */
    private static String decimal(double value) {
        BigDecimal shortest = BigDecimal.valueOf(value)
                .setScale(15, java.math.RoundingMode.HALF_UP)
                .stripTrailingZeros();
        return shortest.setScale(Math.max(1, shortest.scale())).toPlainString();
    }

    private static byte[] bytes(String markup) {
        return markup.getBytes(UTF_8);
    }
}
