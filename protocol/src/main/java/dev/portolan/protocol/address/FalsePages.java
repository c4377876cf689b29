package dev.portolan.protocol.address;

import dev.portolan.protocol.url.Scope;
import dev.portolan.protocol.url.Url;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the addresses that stand among a site's pages and are none. */
public final class FalsePages {
    /** A framework's route that was never filled in: {@code /post/[id]}, {@code /post/:id}, {@code /post/{id}}. */
    private static final Pattern TEMPLATE = Pattern.compile(
            "/((%5B)+(\\.\\.\\.)?[a-z]\\w*(%5D)+|:[a-z]\\w*|\\$?(%7B)+(%20)*[a-zA-Z][\\w.]*(%20)*(%7D)+)(\\.html)?(/|$)");

    private static final Pattern ERROR_PAGE = Pattern.compile(
            "((?:[a-z]{2}(?:-[A-Za-z]{2})?/)?)(40[134]|410|50[023x]|_?not-found)((?:\\.html?|/|/index\\.html)?)");

    private FalsePages() {}

    /** Tells whether the address is a route that was never filled in. */
    public static boolean isTemplate(Url url) {
        String text = url.toString();
        // The pattern is slow, and most addresses plainly lack all that it starts with.
        boolean suspect = text.indexOf(':', "https:".length()) >= 0
                || (text.indexOf('%') >= 0 && (text.contains("%5B") || text.contains("%7B")));
        return suspect && TEMPLATE.matcher(url.path()).find();
    }

    /**
     * Tells whether the address is where sites keep an error page: {@code /404}, {@code /de/500.html}. On a site that
     * numbers its pages it is just one more, which the page numbered 399 gives away.
     *
     * @param known tells whether the site has a page; it is asked only of those that {@link #showsNumbering}
     */
    public static boolean isErrorPage(Url url, Scope scope, Predicate<Url> known) {
        int start = scope.folder().toString().length();
        String text = url.toString();
        if (text.length() - start > 27 || !scope.contains(url)) {
            return false;
        }
        Matcher name = ERROR_PAGE.matcher(text).region(start, text.length());
        return name.matches() && !known.test(scope.folder().resolve(name.group(1) + "399" + name.group(3)));
    }

    /** Tells whether {@link #isErrorPage} may ask about this address. A site has few such. */
    public static boolean showsNumbering(Url url, Scope scope) {
        return url.toString().length() - scope.folder().toString().length() < 21
                && url.toString().contains("/399")
                && url.path().matches(".*/399(\\.html?|/|/index\\.html)?");
    }
}
