/** Serves a web application's sitemap, generated on request. Start at {@link dev.portolan.servlet.SitemapFilter}. */
module dev.portolan.servlet {
    requires transitive dev.portolan.protocol;
    requires transitive jakarta.servlet;

    exports dev.portolan.servlet;
}
