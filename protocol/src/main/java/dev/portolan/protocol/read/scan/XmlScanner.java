package dev.portolan.protocol.read.scan;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxEOFException;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Place;
import dev.portolan.protocol.finding.Refusal;
import java.io.IOException;
import java.io.Reader;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** Walks a sitemap, index or feed, holding one entry at a time. */
final class XmlScanner {
    private final ScanListener listener;
    private final Faults faults;
    private final Names names;
    private final Node[] open = new Node[ReadLimits.MAX_NESTING];
    private Format format = Format.URLSET;
    /** How many elements are open. */
    private int depth;
    /** How many elements stand around an entry. */
    private int entryDepth = 1;

    private boolean strayReported;
    private int entryParts;
    private int entryChars;
    private int line = 1;
    private int column = 1;

    XmlScanner(ScanListener listener, Faults faults) {
        this.listener = listener;
        this.faults = faults;
        names = new Names(faults);
    }

    /** A factory for each file, as a shared one would keep the names of all files. */
    private static XMLInputFactory factory() {
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, 2 * ReadLimits.MAX_VALUE_CHARS);
        factory.setProperty(WstxInputProperties.P_INPUT_BUFFER_LENGTH, 16 * 1024);
        return factory;
    }

    void scan(Reader text, Unpacked bytes) throws IOException {
        Mender mender = new Mender(text, faults);
        IOException failure;
        try {
            walk(factory().createXMLStreamReader(mender), mender);
            failure = bytes.failure();
        } catch (XMLStreamException e) {
            failure = explain(e, bytes.failure());
        } catch (Refusal e) {
            failure = e;
        }
        if (failure instanceof Refusal refusal) {
            faults.sink().accept(refusal.at(new Place(faults.file(), line, column)));
        } else if (failure != null) {
            throw failure;
        }
    }

    private IOException explain(XMLStreamException e, @Nullable IOException cutShort) {
        if (e.getCause() instanceof IOException cause) {
            return cause;
        }
        Location where = e.getLocation();
        if (where != null && where.getLineNumber() > 0) {
            line = where.getLineNumber();
            column = Math.max(1, where.getColumnNumber());
        }
        if (cutShort != null) {
            return cutShort;
        }
        String problem = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        if (e instanceof WstxEOFException || problem.contains("end of input")) {
            return new Refusal(
                    Code.TRUNCATED,
                    "the file is truncated: it ends " + (depth == 0 ? "too soon" : "inside " + open[depth - 1].tag())
                            + "; upload or generate it again");
        }
        return new Refusal(
                Code.MALFORMED_XML,
                "the XML is not well-formed, and the rest of the file was not read; mend this first: "
                        + problem.substring(0, Math.min(200, problem.length())));
    }

    private void walk(XMLStreamReader xml, Mender mender) throws XMLStreamException, IOException {
        while (step(xml, mender)) {
            // One call an event lets the compiler take the step on its own, long before this loop.
        }
    }

    private boolean step(XMLStreamReader xml, Mender mender) throws XMLStreamException, IOException {
        switch (xml.next()) {
            case XMLStreamConstants.START_ELEMENT -> startElement(xml, mender);
            case XMLStreamConstants.END_ELEMENT -> endElement();
            case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA -> text(xml, mender);
            case XMLStreamConstants.PROCESSING_INSTRUCTION -> names.count(xml.getPITarget());
            case XMLStreamConstants.DTD -> {
                locate(xml);
                faults.add(
                        Code.DOCTYPE,
                        line,
                        column,
                        Damage.NONE,
                        "a sitemap has no DOCTYPE, and it is ignored; remove it");
            }
            case XMLStreamConstants.END_DOCUMENT -> {
                return false;
            }
            default -> {}
        }
        return true;
    }

    private void locate(XMLStreamReader xml) {
        Location where = xml.getLocation();
        line = where.getLineNumber();
        column = where.getColumnNumber();
    }

    private void startElement(XMLStreamReader xml, Mender mender) throws Refusal {
        locate(xml);
        if (depth == open.length) {
            throw ReadLimits.exceeded(open.length, "elements within one another");
        }
        if (depth <= entryDepth) {
            strayReported = false;
            entryParts = 0;
            entryChars = 0;
        }
        grow(1, 0);
        Map<String, String> attributes = xml.getAttributeCount() == 0 ? null : attributes(xml, mender);
        Node node = new Node(names.resolve(xml.getLocalName(), line, column), line, column);
        if (attributes != null) {
            node.setAttributes(attributes);
        }
        if (depth > entryDepth) {
            open[depth - 1].add(node);
        } else if (depth == 0) {
            root(node);
        }
        open[depth++] = node;
    }

    private Map<String, String> attributes(XMLStreamReader xml, Mender mender) throws Refusal {
        Map<String, String> attributes = new LinkedHashMap<>();
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            String value = mender.restore(xml.getAttributeValue(i));
            grow(1, value.length());
            attributes.put(xml.getAttributeLocalName(i), value);
        }
        names.declare(attributes, depth, line, column);
        return attributes;
    }

    private void root(Node root) throws Refusal {
        format = switch (root.name()) {
            case "urlset" -> Format.URLSET;
            case "sitemapindex" -> Format.INDEX;
            case "rss", "RDF" -> Format.RSS;
            case "feed" -> Format.ATOM;
            case "html", "HTML" -> throw FileScanner.htmlPage();
            default ->
                throw new Refusal(
                        Code.UNSUPPORTED_FORMAT,
                        "the root element " + root.tag()
                                + " is not that of a sitemap; write <urlset> or <sitemapindex>, in lower case");
        };
        entryDepth = root.name().equals("rss") ? 2 : 1;
        listener.start(format, root);
    }

    private void endElement() throws IOException {
        Node node = open[--depth];
        names.leave(depth);
        if (depth == entryDepth) {
            Node entry = isFeed() ? FeedItems.asUrl(node, faults) : node;
            if (entry != null) {
                listener.entry(entry);
            }
        }
    }

    private void text(XMLStreamReader xml, Mender mender) throws Refusal {
        boolean cdata = xml.getEventType() == XMLStreamConstants.CDATA;
        if (depth > entryDepth) {
            Node node = open[depth - 1];
            node.hasCdata |= cdata;
            if (node.firstChild() == null || !xml.isWhiteSpace()) {
                grow(0, xml.getTextLength());
                node.append(mender.restore(xml.getText()));
            }
        } else if (!isFeed() && !strayReported && (cdata || !xml.isWhiteSpace())) {
            strayReported = true;
            locate(xml);
            String stray = Finding.quote(mender.restore(xml.getText()).strip());
            faults.add(Code.STRAY_TEXT, line, column, Damage.VALUE, stray + " stands outside any entry; remove it");
        }
    }

    private boolean isFeed() {
        return format == Format.RSS || format == Format.ATOM;
    }

    private void grow(int parts, int chars) throws Refusal {
        entryParts += parts;
        entryChars += chars;
        if (entryParts > ReadLimits.MAX_ENTRY_PARTS) {
            throw ReadLimits.exceeded(ReadLimits.MAX_ENTRY_PARTS, "elements and attributes in one entry");
        }
        if (entryChars > ReadLimits.MAX_ENTRY_CHARS) {
            throw ReadLimits.exceeded(ReadLimits.MAX_ENTRY_CHARS, "characters in one entry");
        }
    }
}
