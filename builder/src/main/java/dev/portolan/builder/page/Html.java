package dev.portolan.builder.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import okhttp3.MediaType;
import org.htmlunit.cyberneko.HTMLConfiguration;
import org.htmlunit.cyberneko.HTMLElements;
import org.htmlunit.cyberneko.HTMLScanner;
import org.htmlunit.cyberneko.filters.DefaultFilter;
import org.htmlunit.cyberneko.xerces.xni.Augmentations;
import org.htmlunit.cyberneko.xerces.xni.NamespaceContext;
import org.htmlunit.cyberneko.xerces.xni.QName;
import org.htmlunit.cyberneko.xerces.xni.XMLAttributes;
import org.htmlunit.cyberneko.xerces.xni.XMLLocator;
import org.htmlunit.cyberneko.xerces.xni.XMLString;
import org.htmlunit.cyberneko.xerces.xni.parser.XMLInputSource;
import org.jspecify.annotations.Nullable;

/** The HTML parser, as a stream of balanced tags. Building no tree halves the time of a first crawl. */
final class Html {
    private static final HTMLElements ELEMENTS = new HTMLElements();
    /** Setting a parser up costs as much as reading a small page. There are as many as were ever needed at once. */
    private static final Queue<HTMLConfiguration> IDLE = new ConcurrentLinkedQueue<>();

    private static final Pattern XML_START = Pattern.compile("\\W{0,8}<\\?xml");

    /** An element's attributes, valid only during the call. Names are in lower case. */
    interface Attributes {
        int count();

        @Nullable
        String find(String name);

        /** Returns the value, or "". */
        default String get(String name) {
            String value = find(name);
            return value == null ? "" : value;
        }
    }

    /** Hears a page. Every start has its end, and names are in lower case. */
    interface Handler {
        /** Called first. The page may still name another charset, so it is asked for when needed. */
        default void begin(Supplier<Charset> charset) {}

        void start(String tag, Attributes attributes);

        /** The text is valid only during the call. That of a script or a noscript element comes as it was written. */
        default void text(CharSequence text) {}

        default void end(String tag) {}
    }

    private Html() {}

    static void parse(byte[] html, String contentType, Handler handler) {
        MediaType type = MediaType.parse(contentType);
        Charset stated = type == null ? null : type.charset();
        String start = new String(html, 0, Math.min(16, html.length), ISO_8859_1);
        // A byte order mark outranks the header, but the parser looks for one only when it is given no charset.
        boolean marked = start.startsWith("\u00EF\u00BB\u00BF")
                || start.startsWith("\u00FF\u00FE")
                || start.startsWith("\u00FE\u00FF");
        boolean xml = contentType.contains("xhtml") || XML_START.matcher(start).lookingAt();
        run(
                new XMLInputSource(
                        null,
                        null,
                        null,
                        new ByteArrayInputStream(html),
                        stated == null || marked ? null : stated.name()),
                stated != null || marked,
                xml,
                handler);
    }

    /** Parses what a noscript element holds. */
    static void parse(String markup, Handler handler) {
        run(new XMLInputSource(null, null, null, new java.io.StringReader(markup), null), true, false, handler);
    }

    private static HTMLConfiguration newParser() {
        HTMLConfiguration parser = new HTMLConfiguration(new HTMLElements.HTMLElementsWithCache(ELEMENTS));
        parser.setFeature("http://xml.org/sax/features/namespaces", false);
        // As in a browser that runs scripts, where a tracking pixel in a noscript element does not end the head.
        parser.setFeature(HTMLScanner.PARSE_NOSCRIPT_CONTENT, false);
        parser.setProperty(HTMLScanner.NAMES_ELEMS, "lower");
        parser.setProperty(HTMLScanner.NAMES_ATTRS, "lower");
        parser.setProperty(HTMLScanner.DEFAULT_ENCODING, "UTF-8");
        parser.setProperty(HTMLScanner.READER_BUFFER_SIZE, 8192);
        return parser;
    }

    private static void run(XMLInputSource source, boolean charsetKnown, boolean xml, Handler handler) {
        HTMLConfiguration parser = IDLE.poll();
        parser = parser == null ? newParser() : parser;
        parser.setFeature(HTMLScanner.IGNORE_SPECIFIED_CHARSET, charsetKnown);
        // In XHTML, <script src="..."/> is complete; read as HTML it would swallow the rest of the page.
        for (String feature : List.of(
                HTMLScanner.ALLOW_SELFCLOSING_TAGS,
                HTMLScanner.ALLOW_SELFCLOSING_SCRIPT,
                HTMLScanner.ALLOW_SELFCLOSING_IFRAME)) {
            parser.setFeature(feature, xml);
        }
        parser.setDocumentHandler(new Events(handler));
        try {
            parser.parse(source);
            parser.setDocumentHandler(new DefaultFilter());
            IDLE.add(parser);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class Events extends DefaultFilter implements Attributes {
        private final Handler handler;
        private @Nullable XMLAttributes current;

        Events(Handler handler) {
            this.handler = handler;
        }

        @Override
        public void startDocument(
                XMLLocator locator, String encoding, NamespaceContext namespaces, Augmentations extra) {
            handler.begin(() -> locator.getEncoding() != null && Charset.isSupported(locator.getEncoding())
                    ? Charset.forName(locator.getEncoding())
                    : UTF_8);
        }

        @Override
        public void startElement(QName name, @Nullable XMLAttributes attributes, Augmentations extra) {
            current = attributes;
            handler.start(name.getRawname(), this);
        }

        @Override
        public void emptyElement(QName name, XMLAttributes attributes, Augmentations extra) {
            startElement(name, attributes, extra);
            endElement(name, extra);
        }

        @Override
        public void characters(XMLString text, Augmentations extra) {
            handler.text(text);
        }

        @Override
        public void endElement(QName name, Augmentations extra) {
            handler.end(name.getRawname());
        }

        @Override
        public int count() {
            return current == null ? 0 : current.getLength();
        }

        @Override
        public @Nullable String find(String name) {
            return current == null ? null : current.getValue(name);
        }
    }
}
