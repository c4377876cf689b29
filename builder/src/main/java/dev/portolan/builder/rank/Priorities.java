package dev.portolan.builder.rank;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns PageRank into priorities. An index gathers rank from every article that links back to it, more than any factor
 * could discount, so each role of page has a band of its own, and rank places a page within its band.
 */
public final class Priorities {
    /** What a page is to its site. */
    public enum Role {
        HOME(1.0, 1.0),
        /** Main content links to it, and it is no listing. */
        CONTENT(0.6, 0.9),
        /** It mostly leads to other pages. */
        LISTING(0.3, 0.5),
        /** Only the navigation links to it. */
        IN_NAVIGATION(0.4, 0.4),
        /** Only footers and sidebars link to it, or nothing does. */
        ASIDE(0.1, 0.1);

        private final double least;
        private final double most;

        Role(double least, double most) {
            this.least = least;
            this.most = most;
        }
    }

    /** Ranks that differ by less than this factor use only part of their band. */
    private static final double FULL_SPREAD = Math.log(8);

    private final Map<Role, double[]> ranges = new EnumMap<>(Role.class);

    /** Notes a page. All must be noted before any is asked for. */
    public void note(Role role, double rank) {
        double[] range = ranges.computeIfAbsent(role, first -> new double[] {rank, rank});
        range[0] = Math.min(range[0], rank);
        range[1] = Math.max(range[1], rank);
    }

    /** Returns the priority, not yet rounded, on a logarithmic scale of rank. */
    public double of(Role role, double rank) {
        double[] range = requireNonNull(ranges.get(role));
        return role.least
                + (role.most - role.least)
                        * Math.log(rank / range[0])
                        / Math.max(FULL_SPREAD, Math.log(range[1] / range[0]));
    }

    /**
     * Caps the priority that links earn an unvisited page at the lowest that {@link #settle} can give the least visited
     * one. A value that was capped before, and is carried over, stays as it is.
     */
    public static double belowVisited(double fromLinks, double leastVisited) {
        return Math.min(fromLinks, Math.floor(leastVisited * 10) / 10);
    }

    /** Rounds to one decimal, but keeps the published value unless the new one is nearly a whole step from it. */
    public static double settle(double exact, @Nullable Double published) {
        return published != null && Math.abs(exact - published) < 0.09 ? published : Math.round(exact * 10) / 10.0;
    }
}
