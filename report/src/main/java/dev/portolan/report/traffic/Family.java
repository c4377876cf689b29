package dev.portolan.report.traffic;

import dev.portolan.builder.source.visits.Bot;
import java.util.List;

/** The groups in which search and AI crawlers are shown side by side. */
public enum Family {
    GOOGLEBOT("googlebot", "Googlebot"),
    BINGBOT("bingbot", "Bingbot"),
    SEARCH("otherSearch", "Other search"),
    AI("ai", "AI crawlers");

    public static final List<Family> ALL = List.of(values());

    private final String key;
    private final String label;

    Family(String key, String label) {
        this.key = key;
        this.label = label;
    }

    /** Takes any bot but {@link Bot#OTHER}. */
    static Family of(Bot bot) {
        return bot == Bot.GOOGLEBOT
                ? GOOGLEBOT
                : bot == Bot.BINGBOT ? BINGBOT : bot.kind() == Bot.Kind.AI ? AI : SEARCH;
    }

    public String key() {
        return key;
    }

    public String label() {
        return label;
    }
}
