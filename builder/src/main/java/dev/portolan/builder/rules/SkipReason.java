package dev.portolan.builder.rules;

import java.util.List;

/** Why an address is not listed. The codes are a contract, and the order is stored, so new values go last. */
public enum SkipReason {
    NOINDEX("noindex", "ask not to be indexed"),
    ROBOTS_TXT("robots-txt", "are closed by robots.txt"),
    REDIRECT("redirect", "lead to another address"),
    NOT_CANONICAL("not-canonical", "name another page as their canonical"),
    DUPLICATE("duplicate", "are other spellings of a page"),
    NOT_FOUND("not-found", "are linked or named, but do not exist"),
    SOFT_404("soft-404", "are error pages that answer 200"),
    UNREACHABLE("unreachable", "failed or timed out"),
    NOT_HTML("not-html", "are files, not pages"),
    OUT_OF_SCOPE("out-of-scope", "are outside the sitemap's host or folder"),
    EXCLUDED("excluded", "are left out by --include or --exclude"),
    TRAP("trap", "belong to an endless or multiplying set"),
    INVALID_URL("invalid-url", "are no usable address"),
    FEW_VISITORS("few-visitors", "have too few visitors"),
    NEVER_SEEN("never-seen", "were not found by any source"),
    NOFOLLOW("nofollow", "have only nofollow links"),
    ACTION("action", "would do something, such as log out"),
    TOO_LARGE("too-large", "are past the size limit"),
    DENIED("denied", "need a sign-in or are forbidden"),
    CHALLENGE("challenge", "are behind bot protection"),
    LIMIT("limit", "lie past --max-pages or --max-depth"),
    UNLINKED("unlinked", "are no longer linked");

    public static final List<SkipReason> ALL = List.of(values());

    private final String code;
    private final String meaning;

    SkipReason(String code, String meaning) {
        this.code = code;
        this.meaning = meaning;
    }

    /** Returns the stable name that scripts can match. */
    public String code() {
        return code;
    }

    /** Returns a clause that follows "these addresses". */
    public String meaning() {
        return meaning;
    }

    /** Tells whether the page could not be seen, and may well be back tomorrow. */
    public boolean isPassing() {
        return this == UNREACHABLE || this == DENIED || this == CHALLENGE;
    }
}
