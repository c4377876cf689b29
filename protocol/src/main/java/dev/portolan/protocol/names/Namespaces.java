package dev.portolan.protocol.names;

/** The XML namespaces of a sitemap. They are names, not addresses, and so stay http on an https site. */
public final class Namespaces {
    public static final String SITEMAP = "http://www.sitemaps.org/schemas/sitemap/0.9";
    public static final String IMAGE = "http://www.google.com/schemas/sitemap-image/1.1";
    public static final String VIDEO = "http://www.google.com/schemas/sitemap-video/1.1";
    public static final String NEWS = "http://www.google.com/schemas/sitemap-news/0.9";
    public static final String XHTML = "http://www.w3.org/1999/xhtml";

    private Namespaces() {}
}
