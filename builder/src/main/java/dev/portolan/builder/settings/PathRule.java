package dev.portolan.builder.settings;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rules.PathPattern;
import dev.portolan.protocol.entry.ChangeFrequency;
import dev.portolan.protocol.entry.Entry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Values for the pages at some paths. They yield to what a source declares for a page, and beat what is learned.
 *
 * @param paths which pages
 * @param priority from 0.0 to 1.0, or null to leave it
 * @param changefreq null to leave it
 */
public record PathRule(
        List<PathPattern> paths,
        @Nullable Double priority,
        @Nullable ChangeFrequency changefreq) {
    public PathRule {
        paths = List.copyOf(paths);
        if (priority != null && !(priority >= 0 && priority <= 1)) {
            throw Failure.badInput("the priority for " + paths + " must be from 0.0 to 1.0");
        }
    }

    /** Returns the entry with this rule's values where it has none, if the rule is for its path. */
    public Entry fill(Entry entry) {
        return paths.stream().noneMatch(path -> path.matches(entry.loc()))
                ? entry
                : entry.withPriority(entry.priority() != null ? entry.priority() : priority)
                        .withChangefreq(entry.changefreq() != null ? entry.changefreq() : changefreq);
    }
}
