package dev.portolan.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.protocol.names.Namespaces;
import dev.portolan.protocol.source.SitemapSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Sitemap text for tests. */
public final class Samples {
    public static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    public static final String ROOT = "<urlset xmlns=\"" + Namespaces.SITEMAP + "\" xmlns:image=\"" + Namespaces.IMAGE
            + "\" xmlns:video=\"" + Namespaces.VIDEO + "\" xmlns:news=\"" + Namespaces.NEWS + "\" xmlns:xhtml=\""
            + Namespaces.XHTML + "\">\n";

    private Samples() {}

    /** Returns a urlset whose entries stand one a line, from line 3. */
    public static String urlset(String... entries) {
        return DECLARATION + ROOT + String.join("\n", entries) + "\n</urlset>\n";
    }

    /** Returns an entry; a path is on example.com. */
    public static String url(String loc, String... fields) {
        return "<url><loc>" + absolute(loc) + "</loc>" + String.join("", fields) + "</url>";
    }

    /** Returns a urlset of bare entries. */
    public static String listing(String... locs) {
        return urlset(Stream.of(locs).map(Samples::url).toArray(String[]::new));
    }

    /** Returns an index whose children stand one a line, from line 3. */
    public static String index(String... locs) {
        return Stream.of(locs)
                .map(loc -> "<sitemap><loc>" + absolute(loc) + "</loc></sitemap>\n")
                .collect(Collectors.joining(
                        "",
                        DECLARATION + "<sitemapindex xmlns=\"" + Namespaces.SITEMAP + "\">\n",
                        "</sitemapindex>\n"));
    }

    public static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        return packed.toByteArray();
    }

    public static SitemapSource source(byte[] bytes) {
        return SitemapSource.stream("s.xml", new ByteArrayInputStream(bytes), Path.of("no-such-folder"));
    }

    public static SitemapSource source(String text) {
        return source(text.getBytes(UTF_8));
    }

    private static String absolute(String loc) {
        return loc.startsWith("/") ? "https://example.com" + loc : loc;
    }
}
