package dev.portolan.report.links;

import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.page.PageDetails;
import dev.portolan.builder.page.PageFacts;
import dev.portolan.builder.page.Trait;
import dev.portolan.builder.state.PageStore;
import dev.portolan.protocol.address.Spellings;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.url.percent.PercentEncoding;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks for the elements that fragments name, in the stored pages. Asked in the order of addresses, it reads each once. */
final class Fragments {
    private final List<PageStore> stores;
    private final OwnFiles files;
    private @Nullable Url page;
    private Optional<int[]> ids = Optional.empty();

    Fragments(List<PageStore> stores, OwnFiles files) {
        this.stores = stores;
        this.files = files;
    }

    /** Browsers know "top" by themselves, and routes, parameters and quoted text are for scripts or the browser to read. */
    static boolean namesElement(String fragment) {
        return !fragment.isEmpty()
                && !fragment.equalsIgnoreCase("top")
                && "!/".indexOf(fragment.charAt(0)) < 0
                && !fragment.contains("=");
    }

    Optional<LinkFault> check(Url url, String fragment) {
        if (!url.equals(page)) {
            page = url;
            List<Url> spellings = files.isInFolder(url) ? Spellings.ofFile(url) : List.of(url);
            ids = stores.stream()
                    .flatMap(store -> spellings.stream()
                            .flatMap(spelling -> idsOf(store, store.addresses().toCrawled(spelling), 0).stream()))
                    .findFirst();
            ids.ifPresent(Arrays::sort);
        }
        String name = fragment.strip();
        return ids.filter(known -> Arrays.binarySearch(known, name.hashCode()) < 0
                        && Arrays.binarySearch(
                                        known, PercentEncoding.decode(name).hashCode())
                                < 0)
                .map(known ->
                        new LinkFault(url + "#" + fragment, 200, "names an element that the page does not have", true));
    }

    /** Returns nothing for what is no page, or is one whose elements only scripts make. */
    private static Optional<int[]> idsOf(PageStore store, Url url, int hops) {
        if (!url.sameOrigin(store.addresses().crawled()) || hops > Fetcher.MAX_REDIRECTS) {
            return Optional.empty();
        }
        return store.find(url, Instant.EPOCH).map(found -> found.page().visit()).flatMap(visit -> {
            PageFacts facts = visit.facts();
            Url target = facts != null ? facts.refresh() : visit.target();
            return target != null
                    ? idsOf(store, target, hops + 1)
                    : facts == null || facts.is(Trait.SCRIPT_SHELL)
                            ? Optional.empty()
                            : store.details(url).map(PageDetails::ids);
        });
    }
}
