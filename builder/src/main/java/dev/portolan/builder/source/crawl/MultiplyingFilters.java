package dev.portolan.builder.source.crawl;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.rules.SkipReason;
import dev.portolan.protocol.address.Parameters;
import dev.portolan.protocol.url.Url;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Filter and sort parameters, whose combinations outnumber a shop's products by far. A parameter is given up once its
 * samples all canonicalise away and show no new page; without canonicals, a path is once filter upon filter shows none.
 */
final class MultiplyingFilters extends Trap {
    private static final int SAMPLES = 20;
    private static final int MAX_BARREN_COMBINATIONS = 100;
    /** These lead on through a list and so are no filters, whatever the page's canonical says. */
    private static final Set<String> PAGING = Set.of(
            "page",
            "p",
            "pg",
            "paged",
            "pagina",
            "seite",
            "start",
            "offset",
            "skip",
            "limitstart",
            "cursor",
            "after",
            "before");

    private static final Pattern TOKENS = Pattern.compile("[,+]|%2C|%7C");

    private static final class Samples {
        /** For each parameter, how many pages in a row were of no use. */
        private final Map<String, Integer> useless = new HashMap<>(4);

        private int barrenCombinations;
    }

    private final Map<String, Samples> byPath = new HashMap<>();
    private final Set<String> namesOnListedPages = new HashSet<>();

    MultiplyingFilters() {
        super("is one of countless combinations of filters that show no new page");
    }

    @Override
    boolean holds(Node node) {
        if (!isFoundAnywhere() || node.url.query().isEmpty()) {
            return false;
        }
        Samples samples = byPath.get(node.url.path());
        if (samples == null) {
            return false;
        }
        return (samples.barrenCombinations >= MAX_BARREN_COMBINATIONS && filtersOf(node) > 0)
                || (!isLoneNumber(node.url)
                        && names(node.url).stream().anyMatch(name -> samples.useless.getOrDefault(name, 0) >= SAMPLES));
    }

    @Override
    Predicate<Url> learn(Node page, List<Url> fresh) {
        if (!page.url.query().isEmpty()) {
            String path = page.url.path();
            boolean barren = fresh.stream().allMatch(link -> link.path().equals(path));
            page.filters = (byte) filtersOf(page);
            sampleParameters(page, barren);
            // One added parameter may well select another page, as in index.php?category=3&id=77; its title then
            // differs.
            if (page.filters > 1 || (page.filters == 1 && page.title == requireNonNull(page.parent).title)) {
                Samples samples = byPath.computeIfAbsent(path, first -> new Samples());
                samples.barrenCombinations = barren ? samples.barrenCombinations + 1 : 0;
                if (samples.barrenCombinations >= MAX_BARREN_COMBINATIONS) {
                    found(path, page.url);
                }
            }
        }
        return link -> false;
    }

    private void sampleParameters(Node page, boolean barren) {
        List<String> names = names(page.url);
        if (page.skip == null) {
            namesOnListedPages.addAll(names);
        } else if (page.isSkippedAs(SkipReason.NOT_CANONICAL) || page.isSkippedAs(SkipReason.NOINDEX)) {
            Samples samples = byPath.computeIfAbsent(page.url.path(), first -> new Samples());
            for (String name : names) {
                int count =
                        barren && !namesOnListedPages.contains(name) ? samples.useless.getOrDefault(name, 0) + 1 : 0;
                samples.useless.merge(name, count, (old, now) -> old >= SAMPLES ? old : now);
                if (count >= SAMPLES) {
                    found(page.url.path(), page.url);
                }
            }
        }
    }

    /** Counts the filters that were added to an already filtered page on the way to this one. */
    private static int filtersOf(Node node) {
        Node parent = node.parent;
        if (parent == null || parent.url.query().isEmpty() || !parent.url.path().equals(node.url.path())) {
            return 0;
        }
        Set<String> before = tokens(parent.url);
        Set<String> now = tokens(node.url);
        if (!before.isEmpty() && now.size() > before.size() && now.containsAll(before)) {
            return Math.min(Byte.MAX_VALUE, parent.filters + 1);
        }
        return now.size() == before.size() ? parent.filters : 0;
    }

    private static Set<String> tokens(Url url) {
        return Parameters.of(url).stream()
                .filter(pair -> !PAGING.contains(Parameters.nameOf(pair)))
                .flatMap(pair -> TOKENS.splitAsStream(pair.substring(pair.indexOf('=') + 1))
                        .map(value -> Parameters.nameOf(pair) + "=" + value))
                .collect(Collectors.toSet());
    }

    private static List<String> names(Url url) {
        return Parameters.of(url).stream()
                .map(Parameters::nameOf)
                .filter(name -> !PAGING.contains(name))
                .distinct()
                .toList();
    }

    /** A single numbered parameter may be a pager under any name. */
    private static boolean isLoneNumber(Url url) {
        return url.query().matches("[^&=]*=[0-9]+");
    }

    @Override
    boolean isMember(Node node) {
        return node.filters > 0 && holds(node);
    }
}
