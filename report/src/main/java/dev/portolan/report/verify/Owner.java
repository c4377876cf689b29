package dev.portolan.report.verify;

import dev.portolan.builder.source.visits.Bot;
import dev.portolan.protocol.url.Url;
import java.util.List;
import java.util.Locale;

/**
 * How a bot's owner says that its requests can be known.
 *
 * @param domains the names under which its machines stand in reverse DNS
 * @param lists where its addresses are published
 */
public record Owner(List<String> domains, List<Url> lists) {
    private static final String GOOGLE = "https://developers.google.com/static/crawling/ipranges/";

    /** Returns what is known of a bot, which for many is nothing. */
    public static Owner of(Bot bot) {
        return switch (bot) {
            case GOOGLEBOT, STOREBOT_GOOGLE, GOOGLE_INSPECTION_TOOL, GOOGLE_OTHER ->
                of(GOOGLE + "common-crawlers.json", "googlebot.com");
            case ADSBOT_GOOGLE -> of(GOOGLE + "special-crawlers.json", "google.com");
            // Its reverse names are shared with Google Cloud's customers, and prove nothing.
            case GOOGLE_AGENT -> of(GOOGLE + "user-triggered-agents.json");
            case BINGBOT, BING_PREVIEW, MSNBOT -> of("https://www.bing.com/toolbox/bingbot.json", "search.msn.com");
            case YANDEXBOT -> new Owner(List.of("yandex.ru", "yandex.net", "yandex.com"), List.of());
            case BAIDUSPIDER -> new Owner(List.of("baidu.com", "baidu.jp"), List.of());
            case APPLEBOT -> of("https://search.developer.apple.com/applebot.json", "applebot.apple.com");
            case DUCKDUCKBOT -> of("https://duckduckgo.com/duckduckbot.json");
            case GPTBOT -> of("https://openai.com/gptbot.json");
            case OAI_SEARCHBOT -> of("https://openai.com/searchbot.json");
            case CHATGPT_USER -> of("https://openai.com/chatgpt-user.json");
            case CLAUDEBOT, CLAUDE_SEARCHBOT, CLAUDE_USER -> of("https://claude.com/crawling/bots.json");
            case PERPLEXITYBOT -> of("https://www.perplexity.ai/perplexitybot.json");
            case PERPLEXITY_USER -> of("https://www.perplexity.ai/perplexity-user.json");
            case CCBOT -> of("https://index.commoncrawl.org/ccbot.json");
            default -> new Owner(List.of(), List.of());
        };
    }

    private static Owner of(String list, String... domains) {
        return new Owner(List.of(domains), List.of(Url.parse(list)));
    }

    /** Tells whether the name lies under one of the domains, which {@code notgooglebot.com} does not. */
    boolean owns(String name) {
        String bare = name.toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
        return domains.stream().anyMatch(domain -> bare.endsWith("." + domain));
    }
}
