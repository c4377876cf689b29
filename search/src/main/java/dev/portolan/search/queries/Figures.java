package dev.portolan.search.queries;

/**
 * How something did in search results.
 *
 * @param impressions how often it was shown
 * @param clicks how often it was clicked
 * @param position its mean place over the impressions, where 1 is the top; 0 if unknown
 */
public record Figures(long impressions, long clicks, double position) {
    /** Returns clicks per impression, as a fraction. */
    public double clickRate() {
        return impressions == 0 ? 0 : (double) clicks / impressions;
    }
}
