package dev.portolan.protocol.read.scan;

/** The kinds of file that search engines take as a sitemap. */
public enum Format {
    URLSET,
    INDEX,
    TEXT,
    RSS,
    ATOM
}
