package dev.portolan.builder.contents;

import dev.portolan.protocol.url.PercentEncoding;
import dev.portolan.protocol.url.Url;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A page or a folder in the table of contents, with all that is below it. */
final class Section {
    private final String segment;
    private final Map<String, Section> children = new LinkedHashMap<>();
    private @Nullable Url url;
    private String title = "";

    Section(String segment) {
        this.segment = segment;
    }

    void add(List<String> segments, Url address, String pageTitle) {
        Section section = this;
        for (String next : segments) {
            section = section.children.computeIfAbsent(next, Section::new);
        }
        // /a and /a/ may be two pages; the second stands below the first.
        section = section.url == null
                ? section
                : section.children.computeIfAbsent(
                        address.toString(),
                        key -> new Section(segments.isEmpty() ? "" : segments.get(segments.size() - 1)));
        section.url = address;
        section.title = pageTitle;
    }

    /** Renders the root: the home page and its loose pages, then each folder under a heading. */
    String toHtml() {
        StringBuilder html = new StringBuilder();
        List<Section> loose = children.values().stream()
                .filter(child -> child.children.isEmpty())
                .toList();
        if (url != null || !loose.isEmpty()) {
            html.append("<ul>\n").append(url == null ? "" : "<li>" + label() + "</li>\n");
            loose.forEach(child -> child.appendItem(html));
            html.append("</ul>\n");
        }
        for (Section child : children.values()) {
            if (!child.children.isEmpty()) {
                html.append("<section>\n<h2>").append(child.label()).append("</h2>\n");
                child.appendChildren(html);
                html.append("</section>\n");
            }
        }
        return html.toString();
    }

    private void appendChildren(StringBuilder html) {
        html.append("<ul>\n");
        children.values().forEach(child -> child.appendItem(html));
        html.append("</ul>\n");
    }

    private void appendItem(StringBuilder html) {
        html.append("<li>").append(label());
        if (!children.isEmpty()) {
            appendChildren(html);
        }
        html.append("</li>\n");
    }

    private String label() {
        return url == null ? "<span>" + Layout.escape(name()) + "</span>" : Layout.link(url.toString(), name());
    }

    /** Without a title, the address is made readable: {@code getting-started.html} is "Getting started". */
    private String name() {
        if (!title.isBlank()) {
            return title;
        }
        String words = PercentEncoding.decode(segment)
                .replaceFirst("\\.(html?|php|aspx?)$", "")
                .replaceAll("[-_]+", " ")
                .strip();
        return words.isEmpty()
                ? (segment.isEmpty() ? "Home" : segment)
                : Character.toUpperCase(words.charAt(0)) + words.substring(1);
    }

    /** Names the first and the last page of the tree, each with its folder. */
    String span() {
        return end(true) + " to " + end(false);
    }

    private String end(boolean first) {
        List<String> names = new ArrayList<>();
        Section section = this;
        while (!section.children.isEmpty() && !(first && section.url != null)) {
            section = List.copyOf(section.children.values()).get(first ? 0 : section.children.size() - 1);
            names.add(section.name());
        }
        return names.size() < 2 ? section.name() : names.get(0) + " / " + section.name();
    }
}
