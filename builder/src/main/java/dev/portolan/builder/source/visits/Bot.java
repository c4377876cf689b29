package dev.portolan.builder.source.visits;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A crawler, as its user agent names it. The order is stored, so new values go last. */
public enum Bot {
    /** Any other program: a feed reader, a monitor, a script, a client without a user agent. */
    OTHER("Other bots", Kind.OTHER),
    /** With its image, video and mobile forms. */
    GOOGLEBOT("Googlebot", Kind.SEARCH),
    STOREBOT_GOOGLE("Storebot-Google", Kind.SEARCH),
    GOOGLE_INSPECTION_TOOL("Google-InspectionTool", Kind.SEARCH),
    GOOGLE_OTHER("GoogleOther", Kind.SEARCH),
    ADSBOT_GOOGLE("AdsBot-Google", Kind.SEARCH),
    BINGBOT("Bingbot", Kind.SEARCH),
    BING_PREVIEW("BingPreview", Kind.SEARCH),
    MSNBOT("msnbot", Kind.SEARCH),
    YANDEXBOT("YandexBot", Kind.SEARCH, "yandex.com/bots"),
    BAIDUSPIDER("Baiduspider", Kind.SEARCH),
    DUCKDUCKBOT("DuckDuckBot", Kind.SEARCH),
    APPLEBOT("Applebot", Kind.SEARCH),
    SLURP("Slurp", Kind.SEARCH),
    YETI("Yeti", Kind.SEARCH),
    SEZNAMBOT("SeznamBot", Kind.SEARCH),
    PETALBOT("PetalBot", Kind.SEARCH),
    SOGOU("Sogou", Kind.SEARCH, "sogou.com/docs"),
    MOJEEKBOT("MojeekBot", Kind.SEARCH),
    QWANTBOT("Qwantbot", Kind.SEARCH),
    GPTBOT("GPTBot", Kind.AI),
    OAI_SEARCHBOT("OAI-SearchBot", Kind.AI),
    CHATGPT_USER("ChatGPT-User", Kind.AI),
    CLAUDEBOT("ClaudeBot", Kind.AI),
    CLAUDE_SEARCHBOT("Claude-SearchBot", Kind.AI),
    CLAUDE_USER("Claude-User", Kind.AI),
    PERPLEXITYBOT("PerplexityBot", Kind.AI),
    PERPLEXITY_USER("Perplexity-User", Kind.AI),
    CCBOT("CCBot", Kind.AI),
    BYTESPIDER("Bytespider", Kind.AI),
    META_EXTERNAL_AGENT("meta-externalagent", Kind.AI),
    META_EXTERNAL_FETCHER("meta-externalfetcher", Kind.AI),
    META_WEB_INDEXER("meta-webindexer", Kind.AI),
    AMAZONBOT("Amazonbot", Kind.AI),
    AMZN_SEARCHBOT("Amzn-SearchBot", Kind.AI),
    AMZN_USER("Amzn-User", Kind.AI),
    DUCKASSISTBOT("DuckAssistBot", Kind.AI),
    MISTRAL_USER("MistralAI-User", Kind.AI),
    GOOGLE_AGENT("Google-Agent", Kind.AI);

    /** What a bot crawls for. */
    public enum Kind {
        SEARCH,
        AI,
        OTHER
    }

    static final List<Bot> ALL = List.of(values());

    /** What programs that pose as a browser add to its user agent. */
    private static final List<String> SIGNS = List.of(
            "bot",
            "crawl",
            "spider",
            "http",
            "www.",
            "@",
            ".com",
            "headless",
            "phantomjs",
            "lighthouse",
            "preview",
            "fetch",
            "scan",
            "monitor",
            "check",
            "feed",
            "rss",
            "archiv",
            "scrap",
            "index",
            "uptime",
            "pingdom",
            "gtmetrix",
            "ptst",
            "synthetic",
            "selenium",
            "playwright",
            "puppeteer",
            "google-",
            "-google",
            "google favicon",
            "agent",
            "validator",
            "powershell",
            "prerender");

    private final String label;
    private final Kind kind;
    private final String token;

    Bot(String label, Kind kind) {
        this(label, kind, label.toLowerCase(Locale.ROOT));
    }

    Bot(String label, Kind kind, String token) {
        this.label = label;
        this.kind = kind;
        this.token = token;
    }

    /** Returns the bot that a user agent names or betrays, or nothing for a person's browser. */
    public static Optional<Bot> of(String userAgent) {
        // Cubot makes phones.
        String text = userAgent.toLowerCase(Locale.ROOT).replace("cubot", "");
        for (Bot bot : ALL) {
            if (bot != OTHER && text.contains(bot.token)) {
                return Optional.of(bot);
            }
        }
        boolean browser = Stream.of("mozilla/", "opera/", "lynx/", "links ", "elinks", "w3m/")
                        .anyMatch(text::startsWith)
                && (!text.contains("compatible") || text.contains("msie") || text.contains("konqueror"))
                && SIGNS.stream().noneMatch(text::contains);
        return browser ? Optional.empty() : Optional.of(OTHER);
    }

    /** Returns its name as its owner writes it. */
    public String label() {
        return label;
    }

    public Kind kind() {
        return kind;
    }
}
