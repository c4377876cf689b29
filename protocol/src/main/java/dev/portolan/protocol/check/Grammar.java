package dev.portolan.protocol.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which elements and attributes the sitemap schemas allow, where, and in what order. */
final class Grammar {
    /** An element that holds others lists them in the schema's order. */
    static final Map<String, List<String>> CHILDREN = Map.of(
            "url", words("", "loc lastmod changefreq priority image:image video:video news:news xhtml:link"),
            "sitemap", words("", "loc lastmod"),
            "image:image", words("image:", "loc caption geo_location title license"),
            "video:video",
                    words(
                            "video:",
                            "thumbnail_loc title description content_loc player_loc duration expiration_date rating"
                                    + " content_segment_loc view_count publication_date tag category family_friendly"
                                    + " restriction gallery_loc price requires_subscription uploader tvshow platform"
                                    + " live id"),
            "video:tvshow",
                    words("video:", "show_title video_type episode_title season_number episode_number premier_date"),
            "news:news", words("news:", "publication access genres publication_date title keywords stock_tickers"),
            "news:publication", words("news:", "name language"),
            "xhtml:link", List.of());

    /** How many of a url's children are the protocol's own. The extensions after them come in any order. */
    static final int CORE_FIELDS = 4;

    static final Set<String> REPEATABLE = Set.copyOf(
            words("", "image:image video:video xhtml:link video:tag video:content_segment_loc video:price video:id"));

    /** What the schemas still allow and Google no longer reads. */
    static final Set<String> DEPRECATED = Set.copyOf(words(
            "",
            "image:caption image:geo_location image:title image:license video:category video:gallery_loc video:price"
                    + " video:tvshow video:content_segment_loc video:id"
                    + " news:access news:genres news:keywords news:stock_tickers"));

    static final Map<String, List<String>> ATTRIBUTES = Map.of(
            "xhtml:link", words("", "rel hreflang href media"),
            "video:player_loc", words("", "allow_embed autoplay"),
            "video:restriction", words("", "relationship"),
            "video:platform", words("", "relationship"),
            "video:uploader", words("", "info"),
            "video:gallery_loc", words("", "title"),
            "video:price", words("", "currency type resolution"),
            "video:content_segment_loc", words("", "duration"),
            "video:id", words("", "type"));

    private Grammar() {}

    private static List<String> words(String prefix, String names) {
        List<String> words = new ArrayList<>();
        for (String name : names.split(" ", -1)) {
            words.add((prefix + name).intern());
        }
        return List.copyOf(words);
    }
}
