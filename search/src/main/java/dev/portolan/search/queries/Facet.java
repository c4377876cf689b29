package dev.portolan.search.queries;

/** What searches are counted by. Engines withhold rare queries, so the rows of one facet do not add up to another's. */
public enum Facet {
    /** The whole site, under the name "". */
    SITE,
    QUERY,
    /** A page, under its address in normal form. */
    PAGE
}
