package dev.portolan.protocol.finding;

import static dev.portolan.protocol.finding.Severity.ERROR;
import static dev.portolan.protocol.finding.Severity.NOTE;
import static dev.portolan.protocol.finding.Severity.WARNING;

import java.util.Locale;

/** The kinds of finding. Scripts match on their text, so it never changes; {@code docs/findings.md} explains each. */
public enum Code {
    UNREADABLE(ERROR),
    HTTP_ERROR(ERROR),
    SITEMAP_BLOCKED(ERROR),
    SITEMAP_REDIRECT(WARNING),
    COMPRESSION_ERROR(ERROR),
    TRUNCATED(ERROR),
    HTML_PAGE(ERROR),
    UNSUPPORTED_FORMAT(ERROR),
    EMPTY_SITEMAP(ERROR),
    TOO_MANY_URLS(ERROR),
    TOO_MANY_SITEMAPS(ERROR),
    FILE_TOO_LARGE(ERROR),
    OVER_10_MB(NOTE),
    LIMIT_EXCEEDED(ERROR),

    MISSING_SITEMAP(ERROR),
    NESTED_INDEX(ERROR),
    INDEX_CYCLE(ERROR),
    DUPLICATE_SITEMAP(WARNING),

    ENCODING(ERROR),
    LEADING_WHITESPACE(ERROR),
    MALFORMED_XML(ERROR),
    BARE_AMPERSAND(ERROR),
    TYPOGRAPHIC_QUOTES(ERROR),
    SPACE_IN_TAG(ERROR),
    INVALID_CHARACTER(ERROR),
    ENTITY(ERROR),
    DOCTYPE(WARNING),
    WRONG_NAMESPACE(ERROR),
    OLD_NAMESPACE(WARNING),

    UNKNOWN_ELEMENT(ERROR),
    UNKNOWN_EXTENSION(WARNING),
    MISSING_ELEMENT(ERROR),
    REPEATED_ELEMENT(ERROR),
    ELEMENT_ORDER(WARNING),
    EXTENSION_ORDER(NOTE),
    DEPRECATED_ELEMENT(NOTE),
    STRAY_TEXT(ERROR),
    UNKNOWN_ATTRIBUTE(WARNING),
    MISSING_ATTRIBUTE(ERROR),
    INVALID_ATTRIBUTE(ERROR),

    INVALID_URL(ERROR),
    URL_TOO_LONG(ERROR),
    URL_NOT_ENCODED(WARNING),
    SUSPICIOUS_URL(WARNING),
    OUT_OF_SCOPE(ERROR),
    DUPLICATE_URL(WARNING),

    INVALID_DATE(ERROR),
    DATE_FORM(WARNING),
    FUTURE_DATE(WARNING),
    SAME_LASTMOD(WARNING),
    INVALID_CHANGEFREQ(ERROR),
    INVALID_PRIORITY(ERROR),
    INVALID_VALUE(ERROR),
    SCHEMA_VALUE(WARNING),

    TOO_MANY_IMAGES(ERROR),
    VIDEO_LOCATION(ERROR),
    VIDEO_IS_PAGE(WARNING),
    VIDEO_EXPIRED(WARNING),
    TOO_MANY_NEWS(ERROR),
    NEWS_TOO_OLD(WARNING),
    INVALID_HREFLANG(ERROR),
    HREFLANG_CONFLICT(WARNING),
    HREFLANG_NO_SELF(WARNING),
    HREFLANG_ONE_WAY(WARNING),
    HREFLANG_UNLISTED(NOTE),

    PAGE_ERROR(ERROR),
    PAGE_REDIRECT(WARNING),
    PAGE_NOINDEX(ERROR),
    PAGE_NOT_CANONICAL(WARNING),
    PAGE_BLOCKED(ERROR),
    PAGE_UNCHECKED(WARNING);

    private final Severity severity;

    Code(Severity severity) {
        this.severity = severity;
    }

    public Severity severity() {
        return severity;
    }

    /** Returns the stable text: {@code out-of-scope}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
