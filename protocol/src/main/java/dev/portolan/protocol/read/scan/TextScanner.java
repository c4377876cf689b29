package dev.portolan.protocol.read.scan;

import static java.util.Objects.requireNonNull;

import dev.portolan.protocol.fields.Padding;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Place;
import dev.portolan.protocol.finding.Refusal;
import dev.portolan.protocol.text.FileBytes;
import dev.portolan.protocol.text.Lines;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;

/** Scans the text format: one address a line. */
final class TextScanner {
    /** A file with no address in this many lines is some other kind of text. */
    private static final int MAX_STRANGE_LINES = 50;

    private final ScanListener listener;
    private final List<Node> strange = new ArrayList<>();
    private boolean started;
    private int line;

    private TextScanner(ScanListener listener) {
        this.listener = listener;
    }

    static void scan(Reader text, Unpacked bytes, ScanListener listener, Faults faults) throws IOException {
        TextScanner scanner = new TextScanner(listener);
        try {
            scanner.lines(text, bytes);
        } catch (Refusal e) {
            faults.sink().accept(e.at(new Place(faults.file(), scanner.started ? scanner.line : 1, 1)));
        }
    }

    private void lines(Reader text, Unpacked bytes) throws IOException {
        Lines lines = new Lines(text);
        for (String next = lines.next(); next != null; next = lines.next()) {
            line = (int) lines.number();
            if (next.length() > ReadLimits.MAX_VALUE_CHARS) {
                throw ReadLimits.exceeded(ReadLimits.MAX_VALUE_CHARS, "characters in one line");
            }
            if (lines.hadEnd() || bytes.failure() == null) {
                take(next.replace(FileBytes.UNDECODABLE, Mender.LOST));
            }
        }
        IOException failure = bytes.failure();
        if (failure != null) {
            throw failure;
        }
        if (!started) {
            throw strange.isEmpty()
                    ? new Refusal(Code.EMPTY_SITEMAP, "the file is empty; list at least one URL in it")
                    : notASitemap();
        }
    }

    private void take(String padded) throws IOException {
        String text = Padding.strip(padded);
        if (text.isEmpty()) {
            return;
        }
        Node url = new Node("url", line, 1).add(new Node("loc", line, 1).append(text));
        if (!started) {
            if (!text.regionMatches(true, 0, "http", 0, 4)) {
                strange.add(url);
                if (strange.size() > MAX_STRANGE_LINES || text.length() > Url.MAX_LENGTH) {
                    throw notASitemap();
                }
                return;
            }
            started = true;
            listener.start(Format.TEXT, new Node("urlset", 1, 1));
            for (Node earlier : strange) {
                listener.entry(earlier);
            }
        }
        listener.entry(url);
    }

    private Refusal notASitemap() {
        return new Refusal(
                Code.UNSUPPORTED_FORMAT,
                "this is not a sitemap: it starts with "
                        + Finding.quote(
                                requireNonNull(strange.get(0).firstChild()).value())
                        + "; use XML, RSS, Atom, or one absolute URL a line");
    }
}
