package dev.portolan.builder.rules;

import dev.portolan.builder.fetch.RobotsTxt;
import dev.portolan.protocol.address.FalsePages;
import dev.portolan.protocol.address.FileKind;
import dev.portolan.protocol.encode.PartCutter;
import dev.portolan.protocol.url.Scope;
import dev.portolan.protocol.url.Url;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The rules that need only an address. Every source's addresses go through them. */
public final class UrlRules {
    private static final Pattern ACTING_QUERY = Pattern.compile(
            "(?i)(^|&)((add[-_]?to[-_]?(cart|basket|wishlist|compare)|replytocom|remove_item|undo_item|_wpnonce|log[-_]?(out|off)|sign[-_]?out)(=|&|$)"
                    + "|(action|do|task|mode|act|cmd|op|route)=([\\w/.%]*(log[-_]?(out|off)|sign[-_]?out)|delete|remove|unsubscribe|vote|add|add[-_]?to[-_]?cart|add_product|buy_now)(&|$))");
    private static final Pattern ACTING_PATH = Pattern.compile(
            "(?i)/((customer-)?log[-_]?(out|off)|sign[-_]?(out|off))(\\.(php|aspx?|jsp|do|action|cgi))?/?$|^/(log|sign)[-_]?out\\.html?$|/(cart|basket|wishlist)/(add|remove|clear|delete)(/|$)|/add[-_]to[-_](cart|basket)(/|$)");

    private final Scope scope;
    private final Scope listable;
    private final PathFilter filter;
    private final boolean documents;

    /**
     * Makes the rules for one site.
     *
     * @param scope the site
     * @param listable the part of it that the sitemap's location covers, usually all
     * @param documents whether PDF files and the like count as pages
     */
    public UrlRules(Scope scope, Scope listable, PathFilter filter, boolean documents) {
        this.scope = scope;
        this.listable = listable;
        this.filter = filter;
        this.documents = documents;
    }

    public Scope scope() {
        return scope;
    }

    public boolean listsDocuments() {
        return documents;
    }

    /** Says why the address is not even worth reading for its links. */
    public Optional<Skip> againstReading(Url url) {
        if (!scope.contains(url)) {
            return Optional.of(
                    new Skip(SkipReason.OUT_OF_SCOPE, "is outside the sitemap, as " + scope.whyOutside(url)));
        }
        Optional<Skip> excluded = filter.exclusionOf(url);
        if (excluded.isPresent()) {
            return excluded;
        }
        FileKind kind = FileKind.of(url);
        if (kind == FileKind.BINARY || (kind == FileKind.DOCUMENT && !documents)) {
            return Optional.of(new Skip(
                    SkipReason.NOT_HTML,
                    kind == FileKind.BINARY ? "is a file, not a page" : "is a document, which only --documents lists"));
        }
        return FalsePages.isTemplate(url)
                ? Optional.of(new Skip(SkipReason.INVALID_URL, "is a route template that was never filled in"))
                : Optional.empty();
    }

    /** Says why an address that may be read is still not listed. */
    public Optional<Skip> againstListing(Url url) {
        if (!listable.contains(url)) {
            return Optional.of(new Skip(
                    SkipReason.OUT_OF_SCOPE, "is outside the sitemap's --location, as " + listable.whyOutside(url)));
        }
        if (!filter.includes(url)) {
            return Optional.of(new Skip(SkipReason.EXCLUDED, "matches no --include"));
        }
        return PartCutter.objectionTo(url, scope)
                .map(why -> new Skip(SkipReason.INVALID_URL, "cannot be listed, as " + why));
    }

    /** Says that a request for the address would do something, such as fill a cart or end a session. */
    public static Optional<Skip> againstRequesting(Url url) {
        return (!url.query().isEmpty() && ACTING_QUERY.matcher(url.query()).find())
                        || ACTING_PATH.matcher(url.path()).find()
                ? Optional.of(new Skip(SkipReason.ACTION, "is a link that acts, so it was not requested"))
                : Optional.empty();
    }

    /** Says that the address is where sites keep an error page; see {@link FalsePages#isErrorPage}. */
    public Optional<Skip> errorPage(Url url, Predicate<Url> known) {
        return FalsePages.isErrorPage(url, scope, known)
                ? Optional.of(new Skip(SkipReason.SOFT_404, "is the site's error page"))
                : Optional.empty();
    }

    /** Says that robots.txt closes the address to Googlebot. */
    public static Optional<Skip> closedToGooglebot(Url url, RobotsTxt robots) {
        return robots.allowsGooglebot(url)
                ? Optional.empty()
                : Optional.of(new Skip(SkipReason.ROBOTS_TXT, "is closed to Googlebot by robots.txt"));
    }

    /** Says that robots.txt closes the address to us. */
    public static Optional<Skip> closedToUs(Url url, RobotsTxt robots) {
        return robots.allowsUs(url)
                ? Optional.empty()
                : Optional.of(new Skip(SkipReason.ROBOTS_TXT, "is closed by robots.txt"));
    }
}
