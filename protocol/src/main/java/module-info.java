/**
 * Writes, reads, checks and compares sitemaps. Start at {@link dev.portolan.protocol.Sitemaps}.
 *
 * <p>Nothing here uses the network. No parameter or result is null unless it is marked {@code @Nullable}.
 */
@SuppressWarnings("module") // The modules that share the internals are built after this one.
module dev.portolan.protocol {
    requires transitive org.jspecify;
    requires com.ctc.wstx;
    requires java.xml;
    requires org.apache.commons.io;
    requires org.codehaus.stax2;

    exports dev.portolan.protocol;
    exports dev.portolan.protocol.check;
    exports dev.portolan.protocol.diff;
    exports dev.portolan.protocol.entry;
    exports dev.portolan.protocol.finding;
    exports dev.portolan.protocol.read;
    exports dev.portolan.protocol.source;
    exports dev.portolan.protocol.url;
    exports dev.portolan.protocol.write;

    // Internals, which may change in any release.
    exports dev.portolan.protocol.encode to
            dev.portolan.builder,
            dev.portolan.servlet;
    exports dev.portolan.protocol.names to
            dev.portolan.builder,
            dev.portolan.servlet;
    exports dev.portolan.protocol.publish to
            dev.portolan.builder,
            dev.portolan.servlet;
    exports dev.portolan.protocol.sort to
            dev.portolan.builder,
            dev.portolan.servlet;
    exports dev.portolan.protocol.url.percent to
            dev.portolan.builder,
            dev.portolan.servlet;
    exports dev.portolan.protocol.address to
            dev.portolan.builder;
    exports dev.portolan.protocol.fields to
            dev.portolan.builder;
    exports dev.portolan.protocol.text to
            dev.portolan.builder;
    exports dev.portolan.protocol.read.scan to
            dev.portolan.builder;
    exports dev.portolan.protocol.read.value to
            dev.portolan.builder;
    exports dev.portolan.protocol.read.walk to
            dev.portolan.builder;
}
