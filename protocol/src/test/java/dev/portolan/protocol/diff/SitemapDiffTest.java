package dev.portolan.protocol.diff;

import static dev.portolan.protocol.Samples.listing;
import static dev.portolan.protocol.Samples.source;
import static dev.portolan.protocol.Samples.url;
import static dev.portolan.protocol.Samples.urlset;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.read.SitemapReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SitemapDiffTest {
    private static List<String> diff(String before, String after) throws IOException {
        List<String> found = new ArrayList<>();
        try (SitemapReader old = SitemapReader.of(source(before)).open();
                SitemapReader now = SitemapReader.of(source(after)).open();
                SitemapDiff diff = SitemapDiff.of(old, now)) {
            for (Difference each = diff.next(); each != null; each = diff.next()) {
                found.add(each.loc().path() + " "
                        + (each instanceof Difference.Changed changed
                                ? changed.fields()
                                : each.getClass().getSimpleName()));
            }
        }
        return found;
    }

    private static String image(String name) {
        return "<image:image><image:loc>https://example.com/" + name + "</image:loc></image:image>";
    }

    @Test
    void namesAddedRemovedAndChangedUrlsInOrder() throws IOException {
        assertThat(diff(
                        urlset(url("/z"), url("/same"), url("/b", "<priority>0.5</priority>")),
                        urlset(url("/b", "<lastmod>2024-01-01</lastmod>", image("i")), url("/same"), url("/a"))))
                .containsExactly("/a Added", "/b [lastmod, priority, images]", "/z Removed");
    }

    @Test
    void formatOrderSpellingZoneAndRepeatsAreNoDifference() throws IOException {
        assertThat(diff(listing("/b", "/café"), "https://EXAMPLE.com:443/caf%c3%a9\nhttps://example.com/b\n"))
                .isEmpty();
        assertThat(diff(
                        urlset(url("/a", "<lastmod>2024-01-01T12:00:00+02:00</lastmod>", image("2"), image("1"))),
                        urlset(
                                url("/a", "<lastmod>2024-01-01T10:00:00Z</lastmod>", image("1")),
                                url("/a", image("2")))))
                .isEmpty();
    }
}
