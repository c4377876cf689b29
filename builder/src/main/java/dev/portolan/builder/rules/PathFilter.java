package dev.portolan.builder.rules;

import dev.portolan.protocol.url.Url;
import java.util.List;
import java.util.Optional;

/**
 * The user's choice of paths. A pattern is a glob on the whole path ({@code *} stays within a segment, {@code **} does
 * not), or a regular expression to be found in the path and query.
 */
public final class PathFilter {
    public static final PathFilter ALL = new PathFilter(List.of(), List.of());

    private final List<PathPattern> includes;
    private final List<PathPattern> excludes;

    /** With no includes, all is included. An exclude beats an include. */
    public PathFilter(List<String> includes, List<String> excludes) {
        this.includes = includes.stream().map(PathPattern::parse).toList();
        this.excludes = excludes.stream().map(PathPattern::parse).toList();
    }

    /** Returns the exclude pattern that matches, if any. */
    public Optional<Skip> exclusionOf(Url url) {
        for (PathPattern pattern : excludes) {
            if (pattern.matches(url)) {
                return Optional.of(new Skip(SkipReason.EXCLUDED, "matches --exclude " + pattern));
            }
        }
        return Optional.empty();
    }

    public boolean includes(Url url) {
        return includes.isEmpty() || includes.stream().anyMatch(pattern -> pattern.matches(url));
    }

    @Override
    public String toString() {
        return "include " + includes + " exclude " + excludes;
    }
}
