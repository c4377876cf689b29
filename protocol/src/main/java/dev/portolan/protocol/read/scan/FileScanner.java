package dev.portolan.protocol.read.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Place;
import dev.portolan.protocol.finding.Refusal;
import dev.portolan.protocol.text.FileBytes;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UnsupportedEncodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.regex.Pattern;
import org.apache.commons.io.input.XmlStreamReader;

/** Tells a file's format by its bytes, never by its name, and scans it. */
public final class FileScanner {
    private static final int HEAD_BYTES = 4096;
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final Pattern HTML = Pattern.compile(
            "(?is)(?>\\s+|<\\?xml[^>]*>|<!--.*?-->)*+<(?:!doctype\\s+html|html|head|body|title|h1|script|meta|div|br)[\\s>/]");

    private static final Pattern SITEMAP_START =
            Pattern.compile("^\\x1F\\x8B|^\\W*https?://|<(?:\\w+:)?(?:urlset|sitemapindex|rss|feed|RDF)[\\s>]");

    private record Counted(ScanListener listener, Unpacked bytes) implements ScanListener {
        @Override
        public void start(Format format, Node root) {
            listener.start(format, root);
        }

        @Override
        public void entry(Node node) throws IOException {
            bytes.countEntry();
            listener.entry(node);
        }
    }

    private FileScanner() {}

    /**
     * Scans a file and closes it. Whatever is wrong with its content goes to {@code faults}.
     *
     * @param limited whether {@link ReadLimits#MAX_BYTES} applies even if the bytes are not compressed
     * @return how many bytes were read, once unpacked
     */
    public static long scan(InputStream raw, boolean limited, ScanListener listener, Faults faults) throws IOException {
        try (Unpacked bytes = new Unpacked(raw, limited)) {
            try {
                scan(bytes, new Counted(listener, bytes), faults);
            } catch (Refusal e) {
                faults.sink().accept(e.at(Place.startOf(faults.file())));
            }
            return bytes.count();
        }
    }

    private static void scan(Unpacked bytes, ScanListener listener, Faults faults) throws IOException {
        InputStream buffered = new BufferedInputStream(bytes, BUFFER_BYTES);
        byte[] head = FileBytes.peek(buffered, HEAD_BYTES);
        Charset declared = declaredIn(head, bytes);
        InputStreamReader text = FileBytes.text(buffered, declared, CodingErrorAction.REPLACE);
        Charset charset = Charset.forName(text.getEncoding());
        String start = FileBytes.text(head, declared, CodingErrorAction.REPLACE);
        if (head.length > 1 && head[0] == '<' && !start.startsWith("<")) {
            throw notAsDeclared(declared.name());
        }
        if (!charset.equals(UTF_8) && !charset.equals(US_ASCII)) {
            faults.add(Code.ENCODING, 1, 1, Damage.NONE, "the file is in " + charset + "; save it as UTF-8");
        }
        if (HTML.matcher(start).lookingAt()) {
            throw start.contains("<urlset") || start.contains("<sitemapindex") ? htmlFirst() : htmlPage();
        }
        if (start.indexOf(0) >= 0 && !start.matches("(?s)(?:<|http)[^\\x00].*")) {
            throw new Refusal(
                    Code.UNSUPPORTED_FORMAT,
                    "this is binary data, not a sitemap; use XML or text in UTF-8, plain or compressed once with gzip");
        }
        // Blank lines may outlast the head; only XML is ever padded so.
        boolean padded = start.isBlank() && head.length == HEAD_BYTES;
        if (padded || start.stripLeading().startsWith("<") || start.contains("<?xml") || start.contains("<urlset")) {
            new XmlScanner(listener, faults).scan(text, bytes);
        } else {
            TextScanner.scan(text, bytes, listener, faults);
        }
    }

    private static Charset declaredIn(byte[] head, Unpacked bytes) throws IOException {
        try (XmlStreamReader xml =
                XmlStreamReader.builder().setByteArray(head).setLenient(true).get()) {
            return Charset.forName(xml.getEncoding());
        } catch (UnsupportedEncodingException e) {
            throw notAsDeclared(String.valueOf(e.getMessage()));
        } catch (IOException declarationNeverEnds) {
            throw requireNonNullElse(bytes.failure(), Unpacked.cutOff());
        }
    }

    private static Refusal notAsDeclared(String encoding) {
        return new Refusal(
                Code.ENCODING,
                "the file is not in the encoding " + Finding.quote(encoding)
                        + " that it declares; save it as UTF-8 and write encoding=\"UTF-8\"");
    }

    /** Tells by its first bytes whether a file is worth a scan: sites answer 200 with a page for what they lack. */
    public static boolean mayBeSitemap(byte[] head) {
        return SITEMAP_START
                .matcher(new String(head, ISO_8859_1).replace("\0", ""))
                .find();
    }

    private static Refusal htmlFirst() {
        return new Refusal(
                Code.HTML_PAGE,
                "HTML stands before the sitemap: most likely a warning or a template of the script that makes it;"
                        + " make the script print the XML alone");
    }

    static Refusal htmlPage() {
        return new Refusal(
                Code.HTML_PAGE,
                "this is an HTML page, not a sitemap: most likely an error, sign-in or catch-all page;"
                        + " make the server send the sitemap file at this address");
    }
}
