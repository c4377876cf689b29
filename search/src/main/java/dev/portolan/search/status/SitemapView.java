package dev.portolan.search.status;

import dev.portolan.builder.rows.Json;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an engine says of one sitemap file.
 *
 * @param url the file's address
 * @param index the index that names it, or "" if it was submitted itself
 * @param pending whether the engine has yet to process it
 * @param submitted when it was last submitted, if ever
 * @param lastRead when the engine last fetched it, if ever
 * @param urls how many pages the engine found in it
 * @param errors how many errors; Bing tells only whether there is one
 * @param warnings how many warnings
 * @param remark the engine's own words for a failure, or ""
 */
public record SitemapView(
        String url,
        String index,
        boolean pending,
        @Nullable Instant submitted,
        @Nullable Instant lastRead,
        long urls,
        long errors,
        long warnings,
        String remark) {
    Map<String, @Nullable Object> toJson() {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("url", url);
        json.put("index", index.isEmpty() ? null : index);
        json.put("pending", pending);
        json.put("submitted", submitted);
        json.put("lastRead", lastRead);
        json.put("urls", urls);
        json.put("errors", errors);
        json.put("warnings", warnings);
        json.put("remark", remark.isEmpty() ? null : remark);
        return json;
    }

    static SitemapView of(Json json) {
        return new SitemapView(
                json.get("url").text(),
                json.get("index").text(),
                json.get("pending").isTrue(),
                json.get("submitted").instant(),
                json.get("lastRead").instant(),
                json.get("urls").count(),
                json.get("errors").count(),
                json.get("warnings").count(),
                json.get("remark").text());
    }
}
