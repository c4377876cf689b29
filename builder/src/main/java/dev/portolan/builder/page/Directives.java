package dev.portolan.builder.page;

import dev.portolan.protocol.entry.W3cDate;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What robots tags or X-Robots-Tag headers ask. Restrictions add up.
 *
 * @param noindex the page wants no place in search results
 * @param nofollow its links are not to be followed
 * @param noImageIndex its images want no place in search results
 * @param unavailableAfter when it becomes noindex
 */
public record Directives(
        boolean noindex,
        boolean nofollow,
        boolean noImageIndex,
        @Nullable W3cDate unavailableAfter) {
    public static final Directives NONE = new Directives(false, false, false, null);

    /** These look like a crawler's name, being followed by a colon. */
    private static final Set<String> RULES_WITH_VALUES =
            Set.of("max-snippet", "max-image-preview", "max-video-preview", "unavailable_after");

    private static final Pattern UNTIL = Pattern.compile("(?i)unavailable_after\\s*:\\s*((?:[a-z]+,)?[^,]+)");
    private static final Pattern WORD = Pattern.compile("([\\w-]+)(\\s*:\\s*)?");

    /** Tells whether a robots tag or header that names this crawler decides about a sitemap. */
    static boolean concernsUs(String crawler) {
        return crawler.equalsIgnoreCase("robots")
                || crawler.equalsIgnoreCase("googlebot")
                || crawler.equalsIgnoreCase("portolan");
    }

    /** Adds one tag's content or one header's value. Within a header, {@code crawler:} says whom the rest is for. */
    Directives plus(String value) {
        Directives sum = this;
        boolean forUs = true;
        Matcher word = WORD.matcher(value);
        for (int at = 0; word.find(at); ) {
            String name = word.group(1).toLowerCase(Locale.ROOT);
            at = word.end();
            Matcher until =
                    name.equals("unavailable_after") ? UNTIL.matcher(value).region(word.start(), value.length()) : null;
            if (until != null && until.lookingAt()) {
                at = until.end();
                sum = forUs
                        ? sum.plus(new Directives(
                                false,
                                false,
                                false,
                                PageDates.parse(until.group(1)).orElse(null)))
                        : sum;
            } else if (word.group(2) != null && RULES_WITH_VALUES.contains(name)) {
                // "max-image-preview:none" is not the rule "none".
                at = word.find(at) ? word.end(1) : value.length();
            } else if (word.group(2) != null) {
                forUs = concernsUs(name);
            } else if (forUs) {
                boolean none = name.equals("none");
                sum = sum.plus(new Directives(
                        none || name.equals("noindex"),
                        none || name.equals("nofollow"),
                        name.equals("noimageindex"),
                        null));
            }
        }
        return sum;
    }

    public Directives plus(Directives other) {
        boolean sooner = unavailableAfter == null
                || (other.unavailableAfter != null && other.unavailableAfter.compareTo(unavailableAfter) < 0);
        return new Directives(
                noindex || other.noindex,
                nofollow || other.nofollow,
                noImageIndex || other.noImageIndex,
                sooner ? other.unavailableAfter : unavailableAfter);
    }
}
