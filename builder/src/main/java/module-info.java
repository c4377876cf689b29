/**
 * Finds a site's pages, decides which to list, and remembers the site between builds. Start at {@link
 * dev.portolan.builder.SitemapBuilder}.
 */
@SuppressWarnings("requires-automatic") // crawler-commons and Okio have no module descriptor.
module dev.portolan.builder {
    requires transitive dev.portolan.protocol;
    requires com.dynatrace.hash4j;
    requires crawler.commons;
    requires de.siegmar.fastcsv;
    requires java.sql;
    requires okhttp3;
    requires okhttp3.brotli;
    requires okio;
    requires org.dhatim.fastexcel.reader;
    requires org.htmlunit.cyberneko;
    requires org.slf4j;
    requires org.xerial.sqlitejdbc;
    requires tools.jackson.core;

    exports dev.portolan.builder;
    exports dev.portolan.builder.failure;
}
