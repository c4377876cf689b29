package dev.portolan.servlet;

/** Lists a site's pages, each time that its sitemap is generated. */
@FunctionalInterface
public interface EntrySupplier {
    /**
     * Adds every page of the site, in any order, and then returns. This runs on a thread of its own, outside any request
     * or transaction. That thread is interrupted if it runs out of time or the application stops.
     *
     * @param entries takes the pages, until this method returns
     * @throws Exception if the list is not whole; it is logged, and the last good sitemap stays
     */
    void supply(Entries entries) throws Exception;
}
