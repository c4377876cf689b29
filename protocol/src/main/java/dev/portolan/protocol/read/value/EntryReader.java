package dev.portolan.protocol.read.value;

import dev.portolan.protocol.entry.Alternate;
import dev.portolan.protocol.entry.ChangeFrequency;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.Image;
import dev.portolan.protocol.entry.News;
import dev.portolan.protocol.entry.Video;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.read.scan.Faults;
import dev.portolan.protocol.read.scan.Format;
import dev.portolan.protocol.read.scan.Node;
import dev.portolan.protocol.url.Url;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes entries of one file's url and sitemap elements. */
public final class EntryReader {
    /** A page's counterpart in a phone app, which Google's app indexing had sitemaps name. */
    private static final Pattern APP_LINK = Pattern.compile("(?:android|ios)-app://[^\\s\\[\\]]*");

    private final Faults faults;
    private final Values values;
    private final VideoReader videoReader;
    private final Format format;

    public EntryReader(Format format, Faults faults) {
        this.format = format;
        this.faults = faults;
        values = new Values(faults);
        videoReader = new VideoReader(faults, values);
    }

    /** Returns the name that entries have in a file of this format. */
    public static String entryName(Format format) {
        return format == Format.INDEX ? "sitemap" : "url";
    }

    /** Reads a child of the root. Returns null for one that names no usable address, having reported all its values. */
    public @Nullable Entry read(Node node) {
        String expected = entryName(format);
        if (!node.name().equals(expected)) {
            if (!node.isForeign()) {
                String home = node.name().equals("url") ? ", or make the root <urlset>" : "";
                String message = node.tag() + " is no entry of this file; write <" + expected + ">" + home;
                faults.add(Code.UNKNOWN_ELEMENT, node, Damage.ENTRY, message);
            }
            return null;
        }
        Node loc = null;
        Node lastmod = null;
        Node changefreq = null;
        Node priority = null;
        boolean extended = false;
        for (Node child = node.firstChild(); child != null; child = child.nextSibling()) {
            switch (child.name()) {
                case "loc" -> loc = first(loc, child, Damage.ENTRY);
                case "lastmod" -> lastmod = first(lastmod, child, Damage.VALUE);
                case "changefreq" -> changefreq = first(changefreq, child, Damage.VALUE);
                case "priority" -> priority = first(priority, child, Damage.VALUE);
                default -> extended = true;
            }
        }
        Url url = loc == null ? withoutLoc(node) : Addresses.read(loc, Damage.ENTRY, faults);
        W3cDate date = values.date(lastmod);
        ChangeFrequency frequency = values.changefreq(changefreq);
        Double weight = values.decimal(priority, 1, Code.INVALID_PRIORITY);
        List<Image> images = extended ? all(node, "image:image", this::image) : List.of();
        List<Video> videos = extended ? all(node, "video:video", videoReader::read) : List.of();
        List<News> news = extended ? all(node, "news:news", this::news) : List.of();
        List<Alternate> alternates = extended ? all(node, "xhtml:link", this::alternate) : List.of();
        return url == null
                ? null
                : new Entry(
                        url, date, frequency, weight, images, videos, news.isEmpty() ? null : news.get(0), alternates);
    }

    private Node first(@Nullable Node earlier, Node node, Damage damage) {
        if (earlier == null) {
            return node;
        }
        String message = "an entry takes one " + node.tag() + "; remove this one, or give it an entry of its own";
        faults.add(Code.REPEATED_ELEMENT, node, damage, message);
        return earlier;
    }

    private @Nullable Url withoutLoc(Node node) {
        if (node.value().regionMatches(true, 0, "http", 0, 4)) {
            faults.add(Code.MISSING_ELEMENT, node, node.tag() + " has no <loc>; put its URL between <loc> and </loc>");
            return Addresses.read(node, Damage.ENTRY, faults);
        }
        boolean feed = format == Format.RSS || format == Format.ATOM;
        String fault = feed ? "this item has no <link>" : node.tag() + " has no <loc>";
        faults.add(Code.MISSING_ELEMENT, node, Damage.ENTRY, fault + "; add one with the full URL");
        return null;
    }

    private static <T> List<T> all(Node parent, String name, Function<Node, @Nullable T> reader) {
        List<T> found = new ArrayList<>();
        for (Node child : parent.children(name)) {
            T value = reader.apply(child);
            if (value != null) {
                found.add(value);
            }
        }
        return found;
    }

    private @Nullable Image image(Node node) {
        Url loc = values.url(values.required(node, "image:loc"));
        return loc == null ? null : new Image(loc);
    }

    private @Nullable News news(Node node) {
        Node publication = values.required(node, "news:publication");
        Node name = publication == null ? null : values.required(publication, "news:name");
        Node language = publication == null ? null : values.required(publication, "news:language");
        W3cDate published = values.date(values.required(node, "news:publication_date"));
        Node title = values.required(node, "news:title");
        return name == null || language == null || published == null || title == null
                ? null
                : new News(name.value(), language.value(), published, title.value());
    }

    private @Nullable Alternate alternate(Node link) {
        String rel = values.requiredAttribute(link, "rel", "alternate");
        String href = values.requiredAttribute(link, "href", "https://example.com/de/");
        if (href != null
                && APP_LINK.matcher(href).matches()
                && !link.attributes().containsKey("hreflang")) {
            return null;
        }
        Url url = href == null ? null : values.url(link.as(link.name(), href));
        // Links to a mobile or AMP version are legal, and are no translations.
        boolean translation = link.attributes().containsKey("hreflang")
                || ("alternate".equals(rel) && !link.attributes().containsKey("media"));
        String hreflang = translation ? values.requiredAttribute(link, "hreflang", "de") : null;
        if (rel == null || hreflang == null) {
            return null;
        }
        if (!rel.trim().equalsIgnoreCase("alternate")) {
            String message = "<xhtml:link> has the rel " + Finding.quote(rel) + "; with hreflang, write alternate";
            faults.add(Code.INVALID_ATTRIBUTE, link, Damage.VALUE, message);
            return null;
        }
        return url == null ? null : new Alternate(hreflang.trim(), url);
    }
}
