package dev.portolan.protocol.entry;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What Google News wants to know of an article.
 *
 * @param publication the publication's name
 * @param language ISO 639 in two or three letters, {@code zh-cn} or {@code zh-tw}
 * @param published when the article first appeared
 * @param title the headline
 */
public record News(String publication, String language, W3cDate published, String title) {
    /** Google reads no more articles than this from one file. */
    public static final int MAX_PER_FILE = 1000;

    /** Google wants only articles younger than this. */
    public static final Duration MAX_AGE = Duration.ofDays(2);

    private static final Pattern LANGUAGE = Pattern.compile("zh-cn|zh-tw|[a-z]{2,3}");

    /** Tells whether the schema accepts this language code. */
    public static boolean isValidLanguage(String language) {
        return LANGUAGE.matcher(language).matches();
    }

    /** Turns a page's language tag ({@code en-GB}, {@code zh-Hant}) into the code that Google News takes. */
    public static Optional<String> languageOf(String tag) {
        List<String> parts = List.of(tag.strip().toLowerCase(Locale.ROOT).split("[-_]", -1));
        String code = parts.get(0);
        if (code.equals("zh") && parts.size() > 1) {
            code = Collections.disjoint(parts, List.of("tw", "hk", "mo", "hant")) ? "zh-cn" : "zh-tw";
        }
        return Optional.of(code).filter(News::isValidLanguage);
    }
}
