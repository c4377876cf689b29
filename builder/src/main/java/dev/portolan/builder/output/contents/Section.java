package dev.portolan.builder.output.contents;

import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.url.percent.PercentEncoding;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A page or a folder in the table of contents, with all that is below it. */
final class Section {
    private static final Set<String> EXTENSIONS = Set.of(".html", ".htm", ".php", ".asp", ".aspx");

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
        appendList(
                Stream.concat(
                                Stream.of(this).filter(home -> home.url != null),
                                children.values().stream().filter(child -> child.children.isEmpty()))
                        .toList(),
                html);
        for (Section child : children.values()) {
            if (!child.children.isEmpty()) {
                html.append("<section>\n<h2>").append(child.label(child.name())).append("</h2>\n");
                child.appendList(child.children.values(), html);
                html.append("</section>\n");
            }
        }
        return html.toString();
    }

    /** Links that would read alike are told apart by their addresses. */
    private void appendList(Collection<Section> items, StringBuilder html) {
        if (items.isEmpty()) {
            return;
        }
        Map<String, Integer> titles = new HashMap<>();
        items.forEach(item -> titles.merge(item.title, 1, Integer::sum));
        html.append("<ul>\n");
        for (Section item : items) {
            boolean branch = !item.children.isEmpty() && !item.equals(this);
            boolean repeated = !item.title.isBlank() && titles.getOrDefault(item.title, 0) > 1;
            html.append(branch ? "<li class=\"sitemap-branch\">" : "<li>")
                    .append(item.label(repeated ? item.name() + " (" + item.readableSegment() + ")" : item.name()));
            if (branch) {
                item.appendList(item.children.values(), html);
            }
            html.append("</li>\n");
        }
        html.append("</ul>\n");
    }

    private String label(String text) {
        return url == null ? "<span>" + Layout.escape(text) + "</span>" : Layout.link(url.toString(), text);
    }

    private String name() {
        return title.isBlank() ? readableSegment() : title;
    }

    /** Makes {@code getting-started.html} "Getting started". */
    private String readableSegment() {
        String file = PercentEncoding.decode(segment);
        int dot = file.lastIndexOf('.');
        String words = (dot >= 0 && EXTENSIONS.contains(file.substring(dot)) ? file.substring(0, dot) : file)
                .replace('-', ' ')
                .replace('_', ' ')
                .strip();
        return words.isEmpty()
                ? (segment.isEmpty() ? "Home" : segment)
                : Character.toUpperCase(words.charAt(0)) + words.substring(1);
    }

    /** Names the first and the last page of the tree, each with its folder. */
    String span() {
        return "From \u201C" + end(true) + "\u201D to \u201C" + end(false) + "\u201D";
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
