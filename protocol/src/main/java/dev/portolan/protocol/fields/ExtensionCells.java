package dev.portolan.protocol.fields;

import dev.portolan.protocol.entry.Alternate;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.Image;
import dev.portolan.protocol.entry.News;
import dev.portolan.protocol.entry.Video;
import dev.portolan.protocol.url.Url;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Reads the cells that hold JSON: images, videos, news and alternates. Unknown members are ignored. */
final class ExtensionCells {
    private ExtensionCells() {}

    /**
     * Returns the entry with what the cell holds. Images may also be URLs with spaces between them, and relative to
     * the page.
     *
     * @throws IllegalArgumentException saying what is wrong with the cell
     */
    static Entry add(Entry entry, Field field, String cell, Function<String, Object> json) {
        String name = field.toString();
        Members row = new Members(Map.of(
                name,
                field == Field.IMAGES && !cell.startsWith("[") ? List.of(cell.split("\\s+", -1)) : json.apply(cell)));
        return switch (field) {
            case IMAGES -> entry.withImages(row.list(name, value -> image(Members.text(value), entry.loc())));
            case VIDEOS -> entry.withVideos(row.list(name, ExtensionCells::video));
            case NEWS -> entry.withNews(row.required(name, ExtensionCells::news));
            default -> entry.withAlternates(row.list(name, ExtensionCells::alternate));
        };
    }

    private static Image image(String address, Url page) {
        return new Image(address.contains("/") ? page.resolve(address) : Url.parse(address));
    }

    private static Alternate alternate(Object object) {
        Members link = new Members(object);
        return new Alternate(link.required("hreflang", Members::text), link.required("href", Members::url));
    }

    private static News news(Object object) {
        Members news = new Members(object);
        return new News(
                news.required("publication", Members::text),
                news.required("language", Members::text),
                news.required("publication_date", Members::date),
                news.required("title", Members::text));
    }

    private static Video video(Object object) {
        Members video = new Members(object);
        return new Video(
                video.required("thumbnail_loc", Members::url),
                video.required("title", Members::text),
                video.required("description", Members::text),
                video.optional("content_loc", Members::url),
                video.optional("player_loc", Members::url),
                video.optional("duration", value -> Members.number(value).intValue()),
                video.optional("expiration_date", Members::date),
                video.optional("rating", value -> Members.number(value).doubleValue()),
                video.optional("view_count", value -> Members.number(value).longValue()),
                video.optional("publication_date", Members::date),
                video.list("tags", Members::text),
                video.optional("family_friendly", Members::truth),
                video.optional("restriction", ExtensionCells::restriction),
                video.optional("requires_subscription", Members::truth),
                video.optional("uploader", Members::text),
                video.optional("uploader_info", Members::url),
                video.optional("platform", ExtensionCells::restriction),
                video.optional("live", Members::truth));
    }

    private static Video.Restriction restriction(Object object) {
        Members restriction = new Members(object);
        String relationship = restriction.required("relationship", Members::text);
        if (!relationship.equals("allow") && !relationship.equals("deny")) {
            throw new IllegalArgumentException("relationship: '" + relationship + "' is neither allow nor deny");
        }
        return new Video.Restriction(relationship.equals("allow"), restriction.list("values", Members::text));
    }
}
