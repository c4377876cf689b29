package dev.portolan.builder.explain;

import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.url.Url;
import java.util.List;

/**
 * What the last build made of one address.
 *
 * @param verdict the verdict, under the address's normal form
 * @param linkedFrom the first {@link #MAX_LINKS} pages that link to it, sorted
 * @param linkCount how many there are in all
 * @param build the build that decided
 */
public record Explanation(Verdict verdict, List<Url> linkedFrom, long linkCount, Build build) {
    static final int MAX_LINKS = 100;
}
