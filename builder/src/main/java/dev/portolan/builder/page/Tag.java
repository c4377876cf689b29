package dev.portolan.builder.page;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The elements that reading a page tells apart. A name is looked up once, as a page has hundreds of them. */
enum Tag {
    HTML,
    HEAD,
    TITLE,
    META,
    LINK,
    BASE,
    STYLE,
    SCRIPT,
    NOSCRIPT,
    TEMPLATE,
    NOFRAMES,

    P,
    DIV,
    BR,
    HR,
    LI,
    UL,
    OL,
    DL,
    DT,
    DD,
    H1,
    H2,
    H3,
    H4,
    H5,
    H6,
    TABLE,
    CAPTION,
    TR,
    TD,
    TH,
    PRE,
    BLOCKQUOTE,
    ADDRESS,
    CENTER,
    MAIN,
    SECTION,
    ARTICLE,
    HEADER,
    FOOTER,
    NAV,
    ASIDE,
    FIGURE,
    FIGCAPTION,
    FORM,
    FIELDSET,
    LEGEND,
    BUTTON,
    DETAILS,
    SUMMARY,
    DIALOG,

    A,
    AREA,
    SPAN,
    INS,
    IMG,
    SVG,
    VIDEO,
    AUDIO,
    SOURCE,
    FRAME,
    IFRAME,
    TEXTAREA,
    SELECT,
    NOEMBED,
    OTHER;

    private static final Map<String, Tag> BY_NAME = new HashMap<>(256);

    static {
        for (Tag tag : values()) {
            BY_NAME.put(tag.toString(), tag);
        }
    }

    /** Takes a name in lower case. */
    static Tag of(String name) {
        return BY_NAME.getOrDefault(name, OTHER);
    }

    /** Tells whether it can stand in the head without ending it: the first group above. */
    boolean fitsHead() {
        return compareTo(NOFRAMES) <= 0;
    }

    /** Tells whether it starts and ends a line of text: the second group. */
    boolean isBlock() {
        return compareTo(P) >= 0 && compareTo(DIALOG) <= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
