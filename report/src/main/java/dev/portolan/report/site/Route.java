package dev.portolan.report.site;

import dev.portolan.builder.fetch.Fetcher;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Where redirects take a visitor.
 *
 * @param steps the site's addresses on the way, from the first to the last
 * @param redirects how many redirects are met, with one that leaves the site
 * @param loops whether the last step is one already taken
 */
public record Route(List<Integer> steps, int redirects, boolean loops) {
    public int start() {
        return steps.get(0);
    }

    public int end() {
        return steps.get(steps.size() - 1);
    }

    /** Tells whether a search engine gives up before the end. */
    boolean isEndless() {
        return loops || redirects > Fetcher.MAX_REDIRECTS;
    }

    public String describe(Site site) {
        String path = steps.stream().map(id -> site.url(id).pathAndQuery()).collect(Collectors.joining(" → "));
        return loops ? path + ", a loop" : site.isListed(end()) ? path : path + ", which " + site.describe(end());
    }
}
