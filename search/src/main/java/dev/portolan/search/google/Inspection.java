package dev.portolan.search.google;

import dev.portolan.builder.rows.Json;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What Google's index holds of a page. Any text may be empty.
 *
 * @param verdict PASS if it is indexed; else PARTIAL, FAIL or NEUTRAL
 * @param coverage Google's own words for its state
 * @param lastCrawled when Googlebot last fetched it, if ever
 * @param fetch how that went, such as SUCCESSFUL or SOFT_404
 * @param robotsTxt ALLOWED or DISALLOWED
 * @param indexing INDEXING_ALLOWED, or what blocks it
 * @param googleCanonical the address that Google chose for it
 * @param userCanonical the address that the page declares
 * @param sitemaps the sitemaps in which Google has seen it
 * @param link the same report in Search Console
 * @param leftToday how many more inspections the day's quota allows
 */
public record Inspection(
        String verdict,
        String coverage,
        @Nullable Instant lastCrawled,
        String fetch,
        String robotsTxt,
        String indexing,
        String googleCanonical,
        String userCanonical,
        List<String> sitemaps,
        String link,
        int leftToday) {
    static Inspection of(Json result, int leftToday) {
        Json index = result.get("indexStatusResult");
        return new Inspection(
                state(index.get("verdict")),
                index.get("coverageState").text(),
                index.get("lastCrawlTime").instant(),
                state(index.get("pageFetchState")),
                state(index.get("robotsTxtState")),
                state(index.get("indexingState")),
                index.get("googleCanonical").text(),
                index.get("userCanonical").text(),
                index.get("sitemap").items().stream().map(Json::text).toList(),
                result.get("inspectionResultLink").text(),
                leftToday);
    }

    private static String state(Json value) {
        return value.text().endsWith("_UNSPECIFIED") ? "" : value.text();
    }
}
