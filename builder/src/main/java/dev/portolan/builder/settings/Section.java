package dev.portolan.builder.settings;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rules.PathPattern;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.url.Url;
import java.util.List;

/**
 * Pages that get parts of their own, named {@code sitemap-NAME-...}, so that a search engine's figures tell them apart.
 *
 * @param name lower-case letters and digits, joined by hyphens
 * @param paths which pages
 */
public record Section(String name, List<PathPattern> paths) {
    /** The section that {@code --news} writes. */
    public static final String NEWS = "news";

    public Section {
        paths = List.copyOf(paths);
        if (!FileNames.isSectionName(name) || name.length() > 60) {
            throw Failure.badInput("the section name '" + name
                    + "' may hold only lower-case letters, digits and hyphens, and at most 60");
        }
    }

    public boolean holds(Url url) {
        return paths.stream().anyMatch(path -> path.matches(url));
    }
}
