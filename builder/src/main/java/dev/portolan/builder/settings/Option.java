package dev.portolan.builder.settings;

/** A build's switches. Each is off unless named, and has the command-line flag of the same name. */
public enum Option {
    /** Ignores what hides the crawled host from search engines, and applies the public site's robots.txt. */
    STAGING,
    /** In a folder, {@code about.html} is {@code /about}. */
    CLEAN_URLS,
    /** Lists PDF files and the like. */
    DOCUMENTS,
    /** Makes {@code sitemap.xml} an index over compressed parts. */
    GZIP,
    /** Puts the Sitemap line into the output folder's robots.txt. */
    ROBOTS,
    /** Fetches the pages that lists and queries name, and lists only those that pass the rules. */
    VERIFY,
    /** Trusts visits and CMSs too, which are otherwise checked that way. */
    NO_VERIFY,
    NO_PRIORITY,
    NO_CHANGEFREQ,
    /** Writes the images that pages have in their content. */
    IMAGES,
    /** Writes the videos found on pages. */
    VIDEOS,
    /** Writes a part with the articles of the last two days. */
    NEWS,
    /** Also writes {@code sitemap.html}. */
    HTML,
    /** Also writes {@code sitemap.txt}. */
    TEXT,
    /** Publishes although many URLs go, and measures later builds against this one. */
    ALLOW_SHRINK,
    /** Does all but change the output folder and the state. */
    DRY_RUN
}
