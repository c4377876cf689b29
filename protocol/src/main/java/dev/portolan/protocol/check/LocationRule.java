package dev.portolan.protocol.check;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.read.scan.Faults;
import dev.portolan.protocol.read.scan.Node;
import dev.portolan.protocol.read.walk.SitemapFile;
import dev.portolan.protocol.url.Scope;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rule that a sitemap lists only what lies in its own folder or below, unless a robots.txt grants it more. */
final class LocationRule {
    /** A file that names more foreign sites than this cannot make us fetch all their robots.txt files. */
    private static final int MAX_SITES_ASKED = 200;

    private final Faults faults;
    private final @Nullable RobotsGrants robots;
    /** The addresses of this file and of the indexes above it: a robots.txt that names any of them names this file. */
    private final Set<Url> names = new HashSet<>();

    private final Map<Url, Boolean> granted = new HashMap<>();
    private final boolean assumed;
    private @Nullable Scope scope;

    /**
     * Prepares the rule for one file.
     *
     * @param servedAt the address that answered, if the file was fetched
     * @param stated where the user says that the first file is served
     */
    LocationRule(
            SitemapFile file,
            @Nullable Url servedAt,
            @Nullable Url stated,
            @Nullable RobotsGrants robots,
            Faults faults) {
        this.faults = faults;
        this.robots = robots;
        for (SitemapFile each = file; each != null; each = each.parent()) {
            Stream.of(each.listedAs(), Url.tryParse(each.name()).orElse(null), servedAt, stated)
                    .filter(Objects::nonNull)
                    .forEach(names::add);
        }
        Url location = stated == null ? servedAt : requireNonNullElse(file.listedAs(), stated);
        scope = location == null ? null : Scope.ofSitemapAt(location);
        assumed = scope == null;
    }

    void check(Node loc, Url url) throws IOException {
        if (scope == null) {
            scope = new Scope(url.root());
        }
        if (scope.contains(url) || isGranted(url.root())) {
            return;
        }
        String basis = assumed ? " (assumed from its first URL)" : "";
        faults.add(
                Code.OUT_OF_SCOPE,
                loc,
                url + " is outside " + scope.folder() + ", where this sitemap is served" + basis + ": "
                        + scope.whyOutside(url) + "; correct the URL, move the sitemap, or name it in " + url.origin()
                        + "/robots.txt");
    }

    private boolean isGranted(Url root) throws IOException {
        if (robots != null && !names.isEmpty() && !granted.containsKey(root) && granted.size() < MAX_SITES_ASKED) {
            granted.put(root, !Collections.disjoint(names, robots.sitemapsOf(root)));
        }
        return granted.getOrDefault(root, false);
    }
}
