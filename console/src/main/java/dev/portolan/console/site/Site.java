package dev.portolan.console.site;

import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.render.Values;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One user's claim to a site. Two users who own the same site share nothing.
 *
 * @param id its number in addresses and folders
 * @param userId whose it is
 * @param url its base URL
 * @param token what the site must show to prove the claim
 * @param publicId its name in the address of its hosted sitemap
 * @param settings how it is built
 * @param provedAt when the proof was last seen, or null if the claim is not proved
 * @param checkedAt when the proof was last looked for
 * @param proofDetail what was then found, one line for each way of proof; empty if it was proof
 * @param hosted whether the console serves its sitemap
 * @param lineLive whether its robots.txt named that sitemap when last read
 */
public record Site(
        long id,
        long userId,
        Url url,
        String token,
        String publicId,
        SiteSettings settings,
        @Nullable Instant provedAt,
        Instant checkedAt,
        List<String> proofDetail,
        boolean hosted,
        boolean lineLive) {
    public boolean isProved() {
        return provedAt != null;
    }

    /** Returns its address as people say it. */
    public String name() {
        return Values.siteName(url);
    }

    /** Returns where search engines find its sitemap. */
    public Url sitemapUrl(Url console) {
        return (hosted ? console.resolve("/hosted/" + publicId + "/") : url).resolve(FileNames.ENTRY);
    }
}
