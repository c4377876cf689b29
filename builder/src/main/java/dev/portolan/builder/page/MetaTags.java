package dev.portolan.builder.page;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.jsoup.Jsoup;

/** Looks up meta tags that page facts do not hold. */
public final class MetaTags {
    private MetaTags() {}

    /** Returns the contents of the tags of this name within a page's head. */
    public static List<String> inHead(byte[] html, String name) throws IOException {
        return Jsoup.parse(new ByteArrayInputStream(html), null, "").head().getElementsByTag("meta").stream()
                .filter(tag -> tag.attr("name").equalsIgnoreCase(name))
                .map(tag -> tag.attr("content").strip())
                .toList();
    }
}
