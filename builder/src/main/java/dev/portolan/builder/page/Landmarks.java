package dev.portolan.builder.page;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Tells a page's main content from what surrounds it, by elements, ARIA roles, and the usual class names. */
final class Landmarks {
    /** What an element makes of all inside it. */
    enum Mark {
        NONE,
        MAIN,
        NAVIGATION,
        /** Its links are navigation, but its other text stays content: a restaurant has a menu too. */
        MENU,
        FOOTER,
        ASIDE
    }

    private static final Map<String, Mark> ANYWHERE = new HashMap<>();
    /** Within an article, a "header" holds its headline. */
    private static final Map<String, Mark> OUTSIDE_CONTENT = new HashMap<>();

    static {
        put(
                ANYWHERE,
                Mark.NAVIGATION,
                "nav navbar navigation breadcrumb breadcrumbs pagination pager post-navigation navheader sub-nav");
        put(
                ANYWHERE,
                Mark.ASIDE,
                "sidebar sphinxsidebar widget-area comments comments-area comment-list share sharing social-share share-buttons sharedaddy ad ads advert advertisement adsbygoogle cookie-banner cookie-notice cookie-consent recommended recommendations upsells cross-sells recent-posts popular-posts latest-posts see-also-posts view-count post-views timeago jp-relatedposts yarpp-related");
        put(ANYWHERE, Mark.FOOTER, "footer site-footer page-footer navfooter copyright");
        put(
                OUTSIDE_CONTENT,
                Mark.NAVIGATION,
                "header site-header main-header global-header masthead topbar top-bar topnav top-nav site-nav main-nav main-navigation site-navigation");
        put(OUTSIDE_CONTENT, Mark.MENU, "menu main-menu top-menu");
        put(OUTSIDE_CONTENT, Mark.FOOTER, "main-footer global-footer colophon");
    }

    /** A page uses the same few class attributes over and over. */
    private final Map<String, Mark> classesInContent = new HashMap<>();

    private final Map<String, Mark> classesOutside = new HashMap<>();

    private static void put(Map<String, Mark> table, Mark mark, String names) {
        for (String name : names.split(" ", -1)) {
            table.put(name, mark);
        }
    }

    /** {@code inContent} tells whether the element stands within a {@code main} or an {@code article}. */
    Mark of(Tag tag, Html.Attributes attributes, boolean inContent) {
        return switch (tag) {
            case MAIN -> Mark.MAIN;
            case NAV -> Mark.NAVIGATION;
            case HEADER -> inContent ? Mark.NONE : Mark.NAVIGATION;
            case FOOTER -> Mark.FOOTER;
            case ASIDE, DIALOG -> Mark.ASIDE;
            case DIV, SECTION, UL, OL, TABLE, TD, P, SPAN, INS ->
                attributes.count() == 0 ? Mark.NONE : ofAttributes(tag, attributes, inContent);
            default -> Mark.NONE;
        };
    }

    private Mark ofAttributes(Tag tag, Html.Attributes attributes, boolean inContent) {
        Mark mark = switch (attributes.get("role")) {
            case "main" -> Mark.MAIN;
            case "navigation", "banner", "search" -> Mark.NAVIGATION;
            case "contentinfo" -> Mark.FOOTER;
            case "complementary", "dialog", "alertdialog" -> Mark.ASIDE;
            default -> Mark.NONE;
        };
        // Generators make a section's id from its heading, so a chapter on "Navigation" or "Comments" is no landmark.
        if (mark == Mark.NONE && tag != Tag.SECTION && tag != Tag.SPAN) {
            mark = ofName(attributes.get("id"), inContent);
        }
        return mark != Mark.NONE
                ? mark
                : (inContent ? classesInContent : classesOutside)
                        .computeIfAbsent(attributes.get("class"), classes -> ofClasses(classes, inContent));
    }

    private static Mark ofClasses(String classes, boolean inContent) {
        Mark mark = Mark.NONE;
        for (int from = 0; mark == Mark.NONE && from < classes.length(); ) {
            int space = classes.indexOf(' ', from);
            int end = space < 0 ? classes.length() : space;
            mark = ofName(classes.substring(from, end), inContent);
            from = end + 1;
        }
        return mark;
    }

    private static Mark ofName(String given, boolean inContent) {
        if (given.isEmpty()) {
            return Mark.NONE;
        }
        String name = given.toLowerCase(Locale.ROOT).replace('_', '-');
        if (name.startsWith("related") || name.endsWith("-related")) {
            return Mark.ASIDE;
        }
        return ANYWHERE.getOrDefault(name, inContent ? Mark.NONE : OUTSIDE_CONTENT.getOrDefault(name, Mark.NONE));
    }
}
