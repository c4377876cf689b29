package dev.portolan.builder.explain;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.page.PageFacts;
import dev.portolan.builder.page.Trait;
import dev.portolan.builder.rules.Addresses;
import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.History;
import dev.portolan.builder.state.PageStore;
import dev.portolan.builder.state.Place;
import dev.portolan.builder.state.SiteState;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.address.Parameters;
import dev.portolan.protocol.address.Spellings;
import dev.portolan.protocol.url.InvalidUrlException;
import dev.portolan.protocol.url.Scope;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Answers from a site's state alone, with no request. */
public final class Explainer {
    private final Build build;
    private final Path snapshotFile;
    private final List<PageStore> stores;

    /**
     * Prepares to explain the last build, whether it was published or refused.
     *
     * @throws Failure if no build has run to its end
     */
    public Explainer(SiteState state) {
        build = state.builds()
                .last()
                .orElseThrow(() ->
                        Failure.badInput("no build of this site has run to its end. Run 'portolan build' first."));
        snapshotFile = state.builds().snapshotFile(build);
        stores = PageStore.of(state.database(), build);
    }

    /** Explains a public address, the address at which the page was crawled, or a path. */
    public Explanation explain(String address) throws IOException {
        return explain(address, true);
    }

    /** Explains without the pages that link to it, as finding those reads every stored page. */
    public Explanation explainBriefly(String address) throws IOException {
        return explain(address, false);
    }

    private Explanation explain(String address, boolean withLinks) throws IOException {
        Url url;
        try {
            url = build.baseUrl().resolve(address.startsWith(build.baseUrl().host() + "/") ? "//" + address : address);
        } catch (InvalidUrlException e) {
            return new Explanation(
                    skipped(address, new Skip(SkipReason.INVALID_URL, e.problem())), List.of(), 0, build);
        }
        for (PageStore store : stores) {
            url = url.isUnder(build.baseUrl()) ? url : store.addresses().toPublic(url);
        }
        try (Snapshot snapshot = Snapshot.open(snapshotFile)) {
            Set<Url> sources = withLinks ? linksTo(Parameters.strip(url), snapshot) : Set.of();
            return new Explanation(
                    verdictOn(url, snapshot),
                    sources.stream().limit(Explanation.MAX_LINKS).toList(),
                    sources.size(),
                    build);
        }
    }

    private Verdict verdictOn(Url url, Snapshot snapshot) throws IOException {
        Optional<Verdict> found = snapshot.find(url);
        if (found.isPresent()) {
            return found.get();
        }
        Scope site = new Scope(build.baseUrl());
        if (!site.contains(url)) {
            return skipped(
                    url.toString(),
                    new Skip(SkipReason.OUT_OF_SCOPE, "is outside the sitemap, as " + site.whyOutside(url)));
        }
        Url bare = Parameters.strip(url);
        for (Url spelling : List.of(bare, Spellings.folderForm(bare))) {
            if (isListed(spelling, snapshot)) {
                return skipped(url.toString(), new Skip(SkipReason.DUPLICATE, "is another spelling of", spelling));
            }
        }
        return snapshot.find(bare)
                .orElse(skipped(
                        url.toString(),
                        new Skip(
                                SkipReason.NEVER_SEEN,
                                "was not found by any source: no page that was read links to it")));
    }

    private static boolean isListed(Url url, Snapshot snapshot) throws IOException {
        return snapshot.find(url).filter(Verdict.Listed.class::isInstance).isPresent();
    }

    private static Verdict skipped(String url, Skip skip) {
        return new Verdict.Skipped(url, skip, Place.of(""), History.NONE);
    }

    /** A listed page also gets the links to its other spellings, unless those are listed as pages of their own. */
    private Set<Url> linksTo(Url url, Snapshot snapshot) throws IOException {
        boolean listed = isListed(url, snapshot);
        Set<Url> sources = new TreeSet<>();
        for (Map.Entry<Url, List<Url>> links : linksToSpellingsOf(url).entrySet()) {
            if (links.getKey().equals(url) || (listed && !isListed(links.getKey(), snapshot))) {
                sources.addAll(links.getValue());
            }
        }
        // A page that was read under two spellings links here once.
        sources.removeIf(source -> Spellings.namesIndexFile(source)
                && (sources.contains(Spellings.folderForm(source))
                        || Spellings.folderForm(source).equals(url)));
        sources.remove(url);
        return sources;
    }

    /** Returns the pages that link to each spelling of the address. */
    private Map<Url, List<Url>> linksToSpellingsOf(Url url) {
        Url shared = Spellings.folderForm(url);
        Map<Url, List<Url>> sources = new HashMap<>();
        for (PageStore store : stores) {
            Addresses addresses = store.addresses();
            store.forEach((page, stored) -> {
                PageFacts facts = stored.visit().facts();
                if (facts != null && !facts.is(Trait.OUR_CONTENTS)) {
                    facts.links().stream()
                            .map(link -> addresses.ofLink(link.url()))
                            .filter(target -> Spellings.folderForm(target).equals(shared))
                            .distinct()
                            .forEach(target -> sources.computeIfAbsent(target, first -> new ArrayList<>())
                                    .add(addresses.toPublic(page)));
                }
            });
        }
        return sources;
    }
}
