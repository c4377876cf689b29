package dev.portolan.builder.rows;

import dev.portolan.protocol.entry.Alternate;
import dev.portolan.protocol.entry.ChangeFrequency;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.Image;
import dev.portolan.protocol.entry.News;
import dev.portolan.protocol.entry.Video;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An entry as a JSON object, in the terms of {@link JsonValues}. What is absent or empty is left out. */
public final class EntryJson {
    private EntryJson() {}

    public static Map<String, Object> toObject(Entry entry) {
        Map<String, Object> object = object(
                "url", entry.loc(),
                "lastmod", entry.lastmod(),
                "changefreq", entry.changefreq(),
                "priority", entry.priority());
        if (entry.hasExtensions()) {
            object.putAll(object(
                    "images", entry.images().stream().map(Image::loc).toList(),
                    "videos", entry.videos().stream().map(EntryJson::toObject).toList(),
                    "news", toObject(entry.news()),
                    "alternates",
                            entry.alternates().stream()
                                    .map(link -> object("hreflang", link.hreflang(), "href", link.href()))
                                    .toList()));
        }
        return object;
    }

    /**
     * Reads what {@link JsonValues} parsed. Unknown members are ignored.
     *
     * @throws IllegalArgumentException naming the member that is wrong or missing
     */
    public static Entry fromObject(Object object) {
        Members members = new Members(object);
        return new Entry(
                members.required("url", Members::url),
                members.optional("lastmod", Members::date),
                members.optional("changefreq", EntryJson::frequency),
                members.optional("priority", value -> Members.number(value).doubleValue()),
                members.list("images", value -> new Image(Members.url(value))),
                members.list("videos", EntryJson::video),
                members.optional("news", EntryJson::news),
                members.list("alternates", EntryJson::alternate));
    }

    private static ChangeFrequency frequency(Object value) {
        return ChangeFrequency.tryParse(Members.text(value))
                .orElseThrow(() -> new IllegalArgumentException("'" + value + "' is not a word from always to never"));
    }

    private static Alternate alternate(Object object) {
        Members link = new Members(object);
        return new Alternate(link.required("hreflang", Members::text), link.required("href", Members::url));
    }

    private static @Nullable Map<String, Object> toObject(@Nullable News news) {
        return news == null
                ? null
                : object(
                        "publication", news.publication(),
                        "language", news.language(),
                        "publication_date", news.published(),
                        "title", news.title());
    }

    private static News news(Object object) {
        Members news = new Members(object);
        return new News(
                news.required("publication", Members::text),
                news.required("language", Members::text),
                news.required("publication_date", Members::date),
                news.required("title", Members::text));
    }

    private static Map<String, Object> toObject(Video video) {
        return object(
                "thumbnail_loc", video.thumbnail(),
                "title", video.title(),
                "description", video.description(),
                "content_loc", video.content(),
                "player_loc", video.player(),
                "duration", video.duration(),
                "expiration_date", video.expires(),
                "rating", video.rating(),
                "view_count", video.viewCount(),
                "publication_date", video.published(),
                "tags", video.tags(),
                "family_friendly", video.familyFriendly(),
                "restriction", toObject(video.countries()),
                "requires_subscription", video.requiresSubscription(),
                "uploader", video.uploader(),
                "uploader_info", video.uploaderInfo(),
                "platform", toObject(video.platforms()),
                "live", video.live());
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
                video.optional("restriction", EntryJson::restriction),
                video.optional("requires_subscription", Members::truth),
                video.optional("uploader", Members::text),
                video.optional("uploader_info", Members::url),
                video.optional("platform", EntryJson::restriction),
                video.optional("live", Members::truth));
    }

    private static @Nullable Map<String, Object> toObject(Video.@Nullable Restriction restriction) {
        return restriction == null
                ? null
                : object("relationship", restriction.allow() ? "allow" : "deny", "values", restriction.values());
    }

    private static Video.Restriction restriction(Object object) {
        Members restriction = new Members(object);
        String relationship = restriction.required("relationship", Members::text);
        if (!relationship.equals("allow") && !relationship.equals("deny")) {
            throw new IllegalArgumentException("relationship: '" + relationship + "' is neither allow nor deny");
        }
        return new Video.Restriction(relationship.equals("allow"), restriction.list("values", Members::text));
    }

    private static Map<String, Object> object(@Nullable Object... namesAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            Object value = namesAndValues[i + 1];
            if (value != null && !(value instanceof List<?> items && items.isEmpty())) {
                object.put(String.valueOf(namesAndValues[i]), value);
            }
        }
        return object;
    }
}
