package dev.portolan.search.engine;

import java.util.Locale;

/** A service that can be told of a sitemap. */
public enum Engine {
    INDEXNOW("IndexNow"),
    GOOGLE("Google"),
    BING("Bing");

    private final String title;

    Engine(String title) {
        this.title = title;
    }

    /** Returns the engine that has this {@link #code}. */
    public static Engine ofCode(String code) {
        return valueOf(code.toUpperCase(Locale.ROOT));
    }

    /** Returns the name in JSON, in flags and in the state. */
    public String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns the name for people. */
    public String title() {
        return title;
    }
}
