package dev.portolan.builder.decide;

import dev.portolan.builder.state.Verdict;
import java.util.List;

/**
 * Examples of how a sitemap differs from the one before: the first {@link #MAX_EXAMPLES} of each kind.
 *
 * @param added addresses that are new
 * @param changed addresses whose lastmod moved
 * @param removed addresses that went, each with its reason
 */
public record Changes(List<String> added, List<String> changed, List<Verdict.Skipped> removed) {
    static final int MAX_EXAMPLES = 100;
}
