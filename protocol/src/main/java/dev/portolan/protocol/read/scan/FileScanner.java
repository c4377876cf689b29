package dev.portolan.protocol.read.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Place;
import dev.portolan.protocol.finding.Refusal;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a file's format by its bytes, never by its name, and scans it. */
public final class FileScanner {
    /** Stands for bytes that are not of the file's encoding. No XML or URL may hold this character itself. */
    static final char UNDECODABLE = '\uFFFF';

    private static final int HEAD_BYTES = 4096;
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final Pattern DECLARED = Pattern.compile("\\s*<\\?xml[^>]*encoding\\s*=\\s*[\"']([^\"'>]*)[\"']");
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
        buffered.mark(HEAD_BYTES);
        byte[] head = buffered.readNBytes(HEAD_BYTES);
        buffered.reset();
        String latin = new String(head, ISO_8859_1);
        int mark = latin.startsWith("\u00EF\u00BB\u00BF") ? 3 : 0;
        Charset charset = charset(latin);
        if (!charset.equals(UTF_8) && !charset.equals(US_ASCII)) {
            faults.add(Code.ENCODING, 1, 1, Damage.NONE, "the file is in " + charset + "; save it as UTF-8");
        }
        String start = new String(head, mark, head.length - mark, charset).replace("\uFEFF", "");
        if (HTML.matcher(start).lookingAt()) {
            throw start.contains("<urlset") || start.contains("<sitemapindex") ? htmlFirst() : htmlPage();
        }
        if (start.indexOf(0) >= 0 && !start.startsWith("<") && !start.startsWith("http")) {
            throw new Refusal(
                    Code.UNSUPPORTED_FORMAT,
                    "this is binary data, not a sitemap; use XML or text in UTF-8, plain or compressed once with gzip");
        }
        buffered.skipNBytes(mark);
        Reader text = new InputStreamReader(
                buffered,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODABLE)));
        // Blank lines may outlast the head; only XML is ever padded so.
        boolean padded = start.isBlank() && head.length == HEAD_BYTES;
        if (padded || start.stripLeading().startsWith("<") || start.contains("<?xml") || start.contains("<urlset")) {
            new XmlScanner(listener, faults).scan(text, bytes);
        } else {
            TextScanner.scan(text, bytes, listener, faults);
        }
    }

    /** As XML 1.0, appendix F has it: the first bytes show UTF-16, and otherwise the declaration or UTF-8 holds. */
    private static Charset charset(String head) throws Refusal {
        if (head.startsWith("\u00FF\u00FE") || head.startsWith("\u00FE\u00FF") || head.startsWith("\0<")) {
            return StandardCharsets.UTF_16;
        }
        if (head.startsWith("<\0")) {
            return StandardCharsets.UTF_16LE;
        }
        Matcher declared = DECLARED.matcher(head);
        if (!declared.lookingAt()) {
            return UTF_8;
        }
        try {
            Charset charset = Charset.forName(declared.group(1));
            if (new String("<?xml".getBytes(US_ASCII), charset).equals("<?xml")) {
                return charset;
            }
        } catch (IllegalArgumentException e) {
            // An unknown name is as wrong as one that the bytes belie.
        }
        throw new Refusal(
                Code.ENCODING,
                "the file is not in the encoding " + Finding.quote(declared.group(1))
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
