package dev.portolan.builder.page;

import java.util.List;

/** Where on a page something stands. The order is stored, so new values go last. */
public enum Region {
    MAIN,
    NAVIGATION,
    FOOTER,
    /** Sidebars, related items, comments, and whatever else lies outside the main content. */
    ASIDE,
    HEAD;

    static final List<Region> ALL = List.of(values());
}
