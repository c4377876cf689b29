package dev.portolan.protocol.url;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An absolute http or https address in normal form: pure ASCII, percent-encoded exactly once, with a lower-case
 * punycode host, and no credentials, default port, dot segments, empty query or fragment. Parsing a normal form
 * gives it back unchanged. URLs order as their text does, which is also the order of their bytes.
 */
public final class Url implements Comparable<Url> {
    /** The protocol wants "less than 2,048 characters". */
    public static final int MAX_LENGTH = 2047;

    private final String text;

    private Url(String text) {
        this.text = text;
    }

    /**
     * Parses an absolute address as a browser would.
     *
     * @throws InvalidUrlException if it is relative, not http or https, malformed, or longer than {@link #MAX_LENGTH}
     */
    public static Url parse(String address) {
        return new Url(UrlNormalizer.normalize(address, null));
    }

    /** Like {@link #parse}, but empty for an unusable address. */
    public static Optional<Url> tryParse(String address) {
        try {
            return Optional.of(parse(address));
        } catch (InvalidUrlException e) {
            return Optional.empty();
        }
    }

    /**
     * Takes back what {@link #toString} gave, as from storage, without checking it again. All other text must go
     * through {@link #parse}.
     */
    public static Url ofNormalForm(String text) {
        return new Url(text);
    }

    /**
     * Resolves an absolute or relative reference against this address, as a browser would.
     *
     * @throws InvalidUrlException if the result is unusable
     */
    public Url resolve(String reference) {
        return new Url(UrlNormalizer.normalize(reference, this));
    }

    /** Like {@link #resolve}, but empty for an unusable reference. */
    public Optional<Url> tryResolve(String reference) {
        try {
            return Optional.of(resolve(reference));
        } catch (InvalidUrlException e) {
            return Optional.empty();
        }
    }

    /** Returns "http" or "https". */
    public String scheme() {
        return text.charAt(4) == 's' ? "https" : "http";
    }

    /** Returns the host without its port; an IPv6 address keeps its brackets. */
    public String host() {
        int end = pathStart();
        int colon = text.lastIndexOf(':', end);
        boolean hasPort = colon > 5 && text.charAt(end - 1) != ']';
        return text.substring(scheme().length() + 3, hasPort ? colon : end);
    }

    /** Returns scheme, host and any port, with no final slash: {@code https://example.com:8443}. */
    public String origin() {
        return text.substring(0, pathStart());
    }

    /** Tells whether both addresses have one scheme, host and port. */
    public boolean sameOrigin(Url other) {
        return text.regionMatches(0, other.text, 0, pathStart() + 1);
    }

    /** Returns the encoded path, which always starts with a slash. */
    public String path() {
        return text.substring(pathStart(), pathEnd());
    }

    /** Returns the encoded query without its question mark, or "" if there is none. */
    public String query() {
        int mark = text.indexOf('?');
        return mark < 0 ? "" : text.substring(mark + 1);
    }

    /** Returns all that follows the origin. */
    public String pathAndQuery() {
        return text.substring(pathStart());
    }

    /** Returns this address without its query. */
    public Url withoutQuery() {
        int mark = text.indexOf('?');
        return mark < 0 ? this : new Url(text.substring(0, mark));
    }

    /** Returns the site's root: the origin and a slash. */
    public Url root() {
        return new Url(text.substring(0, pathStart() + 1));
    }

    /** Returns the folder that holds this address: everything up to the last slash of the path. */
    public Url folder() {
        return new Url(text.substring(0, text.lastIndexOf('/', pathEnd() - 1) + 1));
    }

    /** Reads this address as the name of a folder: {@code /docs} and {@code /docs/} both give {@code /docs/}. */
    public Url asFolder() {
        String bare = withoutQuery().text;
        return parse(bare.endsWith("/") ? bare : bare + "/");
    }

    /** Tells whether this address is in the given folder or below it. */
    public boolean isUnder(Url folder) {
        return text.startsWith(folder.text);
    }

    private int pathStart() {
        return text.indexOf('/', "https://".length());
    }

    private int pathEnd() {
        int mark = text.indexOf('?');
        return mark < 0 ? text.length() : mark;
    }

    @Override
    public int compareTo(Url other) {
        return text.compareTo(other.text);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Url url && text.equals(url.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
