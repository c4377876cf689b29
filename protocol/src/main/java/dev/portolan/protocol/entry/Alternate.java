package dev.portolan.protocol.entry;

import dev.portolan.protocol.url.Url;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A version of a page in one language or for one region. Each version should list itself and all the others.
 *
 * @param hreflang a language with an optional script and region ({@code de-CH}), or {@code x-default}
 * @param href the version's address, on any host
 */
public record Alternate(String hreflang, Url href) {
    private static final Set<String> LANGUAGES = Set.of(Locale.getISOLanguages());
    private static final Set<String> REGIONS = Set.of(Locale.getISOCountries());
    private static final Pattern TAG = Pattern.compile("([a-zA-Z]{2})(?:-[a-zA-Z]{4})?(?:-([a-zA-Z]{2}))?");

    /** Returns the version at an absolute address, which is read as by {@link Url#parse}. */
    public static Alternate of(String hreflang, String href) {
        return new Alternate(hreflang, Url.parse(href));
    }

    /** Tells whether Google accepts this value: ISO 639-1, then optionally ISO 15924 and ISO 3166-1 alpha-2. */
    public static boolean isValidHreflang(String hreflang) {
        Matcher tag = TAG.matcher(hreflang);
        if (!tag.matches()) {
            return hreflang.equalsIgnoreCase("x-default");
        }
        return LANGUAGES.contains(tag.group(1).toLowerCase(Locale.ROOT))
                && (tag.group(2) == null || REGIONS.contains(tag.group(2).toUpperCase(Locale.ROOT)));
    }
}
