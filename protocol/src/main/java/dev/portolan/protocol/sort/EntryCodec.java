package dev.portolan.protocol.sort;

import dev.portolan.protocol.entry.Alternate;
import dev.portolan.protocol.entry.ChangeFrequency;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.Image;
import dev.portolan.protocol.entry.News;
import dev.portolan.protocol.entry.Video;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.url.Url;
import java.util.List;

/** The byte form of an entry's fields. The address is left to the caller, who keeps it as the record's key. */
public final class EntryCodec {
    private static final List<ChangeFrequency> FREQUENCIES = List.of(ChangeFrequency.values());
    private static final int LASTMOD = 1;
    private static final int CHANGEFREQ = 2;
    private static final int PRIORITY = 4;
    private static final int EXTENSIONS = 8;

    private EntryCodec() {}

    public static ByteWriter write(ByteWriter out, Entry entry) {
        out.putByte((entry.lastmod() == null ? 0 : LASTMOD)
                | (entry.changefreq() == null ? 0 : CHANGEFREQ)
                | (entry.priority() == null ? 0 : PRIORITY)
                | (entry.hasExtensions() ? EXTENSIONS : 0));
        if (entry.lastmod() != null) {
            out.putDate(entry.lastmod());
        }
        if (entry.changefreq() != null) {
            out.putEnum(entry.changefreq());
        }
        if (entry.priority() != null) {
            out.putNumber(Math.round(entry.priority() * Entry.PRIORITY_STEPS));
        }
        if (entry.hasExtensions()) {
            out.putList(entry.images(), (to, image) -> to.putUrl(image.loc()))
                    .putList(entry.videos(), EntryCodec::writeVideo)
                    .putNullable(
                            entry.news(),
                            (to, news) -> to.putString(news.publication())
                                    .putString(news.language())
                                    .putDate(news.published())
                                    .putString(news.title()))
                    .putList(
                            entry.alternates(),
                            (to, link) -> to.putString(link.hreflang()).putUrl(link.href()));
        }
        return out;
    }

    public static Entry read(ByteReader in, Url loc) {
        int present = in.getByte();
        W3cDate lastmod = (present & LASTMOD) == 0 ? null : in.getDate();
        ChangeFrequency changefreq = (present & CHANGEFREQ) == 0 ? null : in.getEnum(FREQUENCIES);
        Double priority = (present & PRIORITY) == 0 ? null : (double) in.getNumber() / Entry.PRIORITY_STEPS;
        if ((present & EXTENSIONS) == 0) {
            return Entry.of(loc, lastmod, changefreq, priority);
        }
        return new Entry(
                loc,
                lastmod,
                changefreq,
                priority,
                in.getList(from -> new Image(from.getUrl())),
                in.getList(EntryCodec::readVideo),
                in.getNullable(from -> new News(from.getString(), from.getString(), from.getDate(), from.getString())),
                in.getList(from -> new Alternate(from.getString(), from.getUrl())));
    }

    private static void writeVideo(ByteWriter out, Video video) {
        out.putUrl(video.thumbnail())
                .putString(video.title())
                .putString(video.description())
                .putNullable(video.content(), ByteWriter::putUrl)
                .putNullable(video.player(), ByteWriter::putUrl)
                .putNullable(video.duration(), ByteWriter::putInt)
                .putNullable(video.expires(), ByteWriter::putDate)
                .putNullable(video.rating(), (to, rating) -> to.putLong(Double.doubleToLongBits(rating)))
                .putNullable(video.viewCount(), ByteWriter::putNumber)
                .putNullable(video.published(), ByteWriter::putDate)
                .putList(video.tags(), ByteWriter::putString)
                .putNullable(video.familyFriendly(), ByteWriter::putBoolean)
                .putNullable(video.countries(), EntryCodec::writeRestriction)
                .putNullable(video.requiresSubscription(), ByteWriter::putBoolean)
                .putNullable(video.uploader(), ByteWriter::putString)
                .putNullable(video.uploaderInfo(), ByteWriter::putUrl)
                .putNullable(video.platforms(), EntryCodec::writeRestriction)
                .putNullable(video.live(), ByteWriter::putBoolean);
    }

    private static Video readVideo(ByteReader in) {
        return new Video(
                in.getUrl(),
                in.getString(),
                in.getString(),
                in.getNullable(ByteReader::getUrl),
                in.getNullable(ByteReader::getUrl),
                in.getNullable(ByteReader::getInt),
                in.getNullable(ByteReader::getDate),
                in.getNullable(from -> Double.longBitsToDouble(from.getLong())),
                in.getNullable(ByteReader::getNumber),
                in.getNullable(ByteReader::getDate),
                in.getList(ByteReader::getString),
                in.getNullable(ByteReader::getBoolean),
                in.getNullable(EntryCodec::readRestriction),
                in.getNullable(ByteReader::getBoolean),
                in.getNullable(ByteReader::getString),
                in.getNullable(ByteReader::getUrl),
                in.getNullable(EntryCodec::readRestriction),
                in.getNullable(ByteReader::getBoolean));
    }

    private static void writeRestriction(ByteWriter out, Video.Restriction restriction) {
        out.putBoolean(restriction.allow()).putList(restriction.values(), ByteWriter::putString);
    }

    private static Video.Restriction readRestriction(ByteReader in) {
        return new Video.Restriction(in.getBoolean(), in.getList(ByteReader::getString));
    }
}
