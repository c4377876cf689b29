package dev.portolan.builder.page;

import java.util.ArrayList;
import java.util.List;

/** Looks up meta tags that page facts do not hold. */
public final class MetaTags {
    private MetaTags() {}

    /** Returns the contents of the tags of this name within a page's head. */
    public static List<String> inHead(byte[] html, String name) {
        List<String> contents = new ArrayList<>();
        Html.parse(html, "", new Html.Handler() {
            private boolean inHead = true;

            @Override
            public void start(Tag tag, Html.Attributes attributes) {
                inHead &= tag.fitsHead();
                if (inHead && tag == Tag.META && attributes.get("name").equalsIgnoreCase(name)) {
                    contents.add(attributes.get("content").strip());
                }
            }
        });
        return contents;
    }
}
