package dev.portolan.builder.rows;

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

    private static @Nullable Map<String, Object> toObject(@Nullable News news) {
        return news == null
                ? null
                : object(
                        "publication", news.publication(),
                        "language", news.language(),
                        "publication_date", news.published(),
                        "title", news.title());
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

    private static @Nullable Map<String, Object> toObject(Video.@Nullable Restriction restriction) {
        return restriction == null
                ? null
                : object("relationship", restriction.allow() ? "allow" : "deny", "values", restriction.values());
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
