package dev.portolan.builder.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import okhttp3.MediaType;
import okhttp3.ResponseBody;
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
import org.htmlunit.cyberneko.xerces.xni.XNIException;
import org.htmlunit.cyberneko.xerces.xni.parser.XMLInputSource;
import org.jspecify.annotations.Nullable;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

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

    /** Hears a page. Every start has its end. */
    interface Handler {
        /** Called first. The page may still name another charset, so it is asked for when needed. */
        default void begin(Supplier<Charset> charset) {}

        void start(Tag tag, Attributes attributes);

        /** The array is valid only during the call. A script's or a noscript element's text comes as it was written. */
        default void text(char[] text, int length) {}

        default void end(Tag tag) {}
    }

    private Html() {}

    static void parse(byte[] html, String contentType, Handler handler) {
        MediaType type = MediaType.parse(contentType);
        Charset stated = type == null ? null : type.charset();
        boolean xml = contentType.contains("xhtml")
                || XML_START
                        .matcher(new String(html, 0, Math.min(16, html.length), ISO_8859_1))
                        .lookingAt();
        // The parser finds a charset that the page names. OkHttp decodes by the header's, unless a byte order mark
        // differs.
        XMLInputSource source = stated == null
                ? new XMLInputSource(null, null, null, new ByteArrayInputStream(html), null)
                : new XMLInputSource(
                        null, null, null, ResponseBody.create(html, type).charStream(), null);
        run(source, stated, xml, handler);
    }

    /** Parses what a noscript element holds. */
    static void parse(String markup, Handler handler) {
        run(new XMLInputSource(null, null, null, new StringReader(markup), null), UTF_8, false, handler);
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

    private static void run(XMLInputSource source, @Nullable Charset known, boolean xml, Handler handler) {
        HTMLConfiguration parser = IDLE.poll();
        parser = parser == null ? newParser() : parser;
        parser.setFeature(HTMLScanner.IGNORE_SPECIFIED_CHARSET, known != null);
        // In XHTML, <script src="..."/> is complete; read as HTML it would swallow the rest of the page.
        for (String feature : List.of(
                HTMLScanner.ALLOW_SELFCLOSING_TAGS,
                HTMLScanner.ALLOW_SELFCLOSING_SCRIPT,
                HTMLScanner.ALLOW_SELFCLOSING_IFRAME)) {
            parser.setFeature(feature, xml);
        }
        parser.setDocumentHandler(new Events(handler, known));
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
        private final @Nullable Charset known;

        /** The one way in which the parser shows its text without copying it. It always starts at 0. */
        private final ContentHandler texts;

        private final Deque<Tag> open = new ArrayDeque<>();
        private @Nullable XMLAttributes current;

        Events(Handler handler, @Nullable Charset known) {
            this.known = known;
            this.handler = handler;
            this.texts = new DefaultHandler() {
                @Override
                public void characters(char[] text, int start, int length) {
                    handler.text(text, length);
                }
            };
        }

        @Override
        public void startDocument(
                XMLLocator locator, String encoding, NamespaceContext namespaces, Augmentations extra) {
            handler.begin(() -> known != null
                    ? known
                    : locator.getEncoding() != null && Charset.isSupported(locator.getEncoding())
                            ? Charset.forName(locator.getEncoding())
                            : UTF_8);
        }

        @Override
        public void startElement(QName name, @Nullable XMLAttributes attributes, Augmentations extra) {
            current = attributes;
            Tag tag = Tag.of(name.getRawname());
            open.push(tag);
            handler.start(tag, this);
        }

        @Override
        public void emptyElement(QName name, XMLAttributes attributes, Augmentations extra) {
            startElement(name, attributes, extra);
            endElement(name, extra);
        }

        @Override
        public void characters(XMLString text, Augmentations extra) {
            try {
                text.characters(texts);
            } catch (SAXException e) {
                throw new XNIException(e);
            }
        }

        @Override
        public void endElement(QName name, Augmentations extra) {
            if (!open.isEmpty()) {
                handler.end(open.pop());
            }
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
