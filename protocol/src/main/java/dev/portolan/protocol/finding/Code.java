package dev.portolan.protocol.finding;

import static dev.portolan.protocol.finding.Severity.ERROR;
import static dev.portolan.protocol.finding.Severity.NOTE;
import static dev.portolan.protocol.finding.Severity.WARNING;

import java.util.Locale;

/** The kinds of finding. Scripts match on their text, so it never changes; {@code docs/findings.md} explains each. */
public enum Code {
    /** One of several files cannot be opened, gets no answer or gets a 5xx. */
    UNREADABLE(ERROR),
    /** The server answers 404, 403 or the like, or redirects without end. */
    HTTP_ERROR(ERROR),
    /** robots.txt forbids Googlebot to fetch the sitemap. */
    SITEMAP_BLOCKED(ERROR),
    /** The sitemap's address redirects, which Yandex does not follow. */
    SITEMAP_REDIRECT(WARNING),
    /** The gzip data is damaged. */
    COMPRESSION_ERROR(ERROR),
    /** The file ends too soon. */
    TRUNCATED(ERROR),
    /** An HTML page stands in place of the sitemap. */
    HTML_PAGE(ERROR),
    /** The file is no urlset, index, feed or list of URLs. */
    UNSUPPORTED_FORMAT(ERROR),
    /** The file lists nothing. */
    EMPTY_SITEMAP(ERROR),
    /** More than 50,000 URLs. */
    TOO_MANY_URLS(ERROR),
    /** More than 50,000 sitemaps in an index. */
    TOO_MANY_SITEMAPS(ERROR),
    /** More than 52,428,800 bytes uncompressed. */
    FILE_TOO_LARGE(ERROR),
    /** More than 10,000,000 bytes, which is Baidu's limit. */
    OVER_10_MB(NOTE),
    /** Reading stopped at a limit that no usable sitemap reaches. */
    LIMIT_EXCEEDED(ERROR),

    /** A child of a local index is not beside it. */
    MISSING_SITEMAP(ERROR),
    /** An index lists an index. */
    NESTED_INDEX(ERROR),
    /** An index lists itself, or one above it. */
    INDEX_CYCLE(ERROR),
    /** A sitemap is listed twice. */
    DUPLICATE_SITEMAP(WARNING),

    /** The file is not in UTF-8. */
    ENCODING(ERROR),
    /** Something stands before {@code <?xml}. */
    LEADING_WHITESPACE(ERROR),
    /** Tags do not match, or the markup is otherwise broken. */
    MALFORMED_XML(ERROR),
    /** An ampersand is not escaped. */
    BARE_AMPERSAND(ERROR),
    /** An attribute stands in curly quotes. */
    TYPOGRAPHIC_QUOTES(ERROR),
    /** A space follows the {@code <} of a tag. */
    SPACE_IN_TAG(ERROR),
    /** A control character that XML does not allow. */
    INVALID_CHARACTER(ERROR),
    /** An entity is declared, or one that only HTML knows is used. */
    ENTITY(ERROR),
    /** The file has a DOCTYPE, which is ignored. */
    DOCTYPE(WARNING),
    /** A namespace is missing, undeclared or misspelt, as with {@code https}. */
    WRONG_NAMESPACE(ERROR),
    /** Google's namespace 0.84. */
    OLD_NAMESPACE(WARNING),

    /** A misspelt or misplaced element, such as {@code <lasmod>}. */
    UNKNOWN_ELEMENT(ERROR),
    /** An element of a namespace other than image, video, news and xhtml. */
    UNKNOWN_EXTENSION(WARNING),
    /** A required element is absent or empty. */
    MISSING_ELEMENT(ERROR),
    /** An element stands more often than allowed. */
    REPEATED_ELEMENT(ERROR),
    /** The order is not {@code loc}, {@code lastmod}, {@code changefreq}, {@code priority}, extensions. */
    ELEMENT_ORDER(WARNING),
    /** An extension's fields are not in its schema's order, which Google does not mind. */
    EXTENSION_ORDER(NOTE),
    /** Google no longer reads this element. */
    DEPRECATED_ELEMENT(NOTE),
    /** Text stands between elements. */
    STRAY_TEXT(ERROR),
    /** The element takes no such attribute. */
    UNKNOWN_ATTRIBUTE(WARNING),
    /** A required attribute is absent. */
    MISSING_ATTRIBUTE(ERROR),
    /** An attribute has a value that is not allowed. */
    INVALID_ATTRIBUTE(ERROR),

    /** A URL is empty, relative, not http or https, or malformed. */
    INVALID_URL(ERROR),
    /** A URL has more than 2,047 characters once encoded. */
    URL_TOO_LONG(ERROR),
    /** A URL holds characters that must be percent-encoded. */
    URL_NOT_ENCODED(WARNING),
    /** A URL has a fragment, a password, or an ampersand that is escaped twice. */
    SUSPICIOUS_URL(WARNING),
    /** A URL is outside what a sitemap at this location may list. */
    OUT_OF_SCOPE(ERROR),
    /** A URL is listed twice, in one file or in two. */
    DUPLICATE_URL(WARNING),

    /** No W3C date, such as {@code 03/04/2024} or a time without a zone. */
    INVALID_DATE(ERROR),
    /** A W3C form that the schema refuses: a year, a month, or a time without seconds. */
    DATE_FORM(WARNING),
    /** A date is still to come. */
    FUTURE_DATE(WARNING),
    /** Ten or more pages have a lastmod, and all have the same. */
    SAME_LASTMOD(WARNING),
    /** Not one of the seven words, in lower case. */
    INVALID_CHANGEFREQ(ERROR),
    /** Not a number from 0.0 to 1.0, with a point. */
    INVALID_PRIORITY(ERROR),
    /** A value of an extension is not allowed or too long. */
    INVALID_VALUE(ERROR),
    /** Only the schema objects to a value; search engines do not. */
    SCHEMA_VALUE(WARNING),

    /** More than 1,000 images for one page. */
    TOO_MANY_IMAGES(ERROR),
    /** A video's file or player is the page itself. */
    VIDEO_LOCATION(ERROR),
    /** A video's file is named like an HTML page. */
    VIDEO_IS_PAGE(WARNING),
    /** A video's expiration date has passed. */
    VIDEO_EXPIRED(WARNING),
    /** More than 1,000 articles in one file. */
    TOO_MANY_NEWS(ERROR),
    /** An article is more than two days old. */
    NEWS_TOO_OLD(WARNING),
    /** Not a language with an optional script and region, nor {@code x-default}. */
    INVALID_HREFLANG(ERROR),
    /** One hreflang names two URLs. */
    HREFLANG_CONFLICT(WARNING),
    /** A page is not among its own alternates. */
    HREFLANG_NO_SELF(WARNING),
    /** An alternate is listed but does not link back. */
    HREFLANG_ONE_WAY(WARNING),
    /** An alternate on the same site is not listed, so its return link is unknown. */
    HREFLANG_UNLISTED(NOTE),

    /** The page answers with an error, is a soft 404, or cannot be reached. */
    PAGE_ERROR(ERROR),
    /** The page redirects. */
    PAGE_REDIRECT(WARNING),
    /** The page asks not to be indexed. */
    PAGE_NOINDEX(ERROR),
    /** The page names another URL as canonical. */
    PAGE_NOT_CANONICAL(WARNING),
    /** robots.txt forbids the page. */
    PAGE_BLOCKED(ERROR),
    /** The page could not be judged, as behind bot protection. */
    PAGE_UNCHECKED(WARNING);

    private final Severity severity;

    Code(Severity severity) {
        this.severity = severity;
    }

    /** Returns how much a finding of this kind matters. */
    public Severity severity() {
        return severity;
    }

    /** Returns the stable text: {@code out-of-scope}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
